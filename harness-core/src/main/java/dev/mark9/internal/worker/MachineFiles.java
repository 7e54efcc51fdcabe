package dev.mark9.internal.worker;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** What Linux says of the machine. A file that is not there gives no fact, so other systems simply give fewer. */
final class MachineFiles {
    private final Path root;

    MachineFiles(Path root) {
        this.root = root;
    }

    void addTo(List<String> facts) {
        add(facts, "cpu", cpu());
        add(facts, "clockSource", read("sys/devices/system/clocksource/clocksource0/current_clocksource"));
        add(facts, "governor", governor());
        add(facts, "cpuLimit", cpuLimit());
        add(facts, "onBattery", onBattery() ? "true" : "");
    }

    private static void add(List<String> facts, String name, String value) {
        if (!value.isEmpty()) {
            Collections.addAll(facts, name, value);
        }
    }

    private String cpu() {
        for (String line : read("proc/cpuinfo").split("\n", -1)) {
            if (line.startsWith("model name")) {
                return line.substring(line.indexOf(':') + 1).strip();
            }
        }
        return System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", "");
    }

    private String governor() {
        return read("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    }

    /** The cores' worth of time that the control group may use, in either version of the interface. */
    private String cpuLimit() {
        String limit = read("sys/fs/cgroup/cpu.max");
        if (limit.isEmpty()) {
            limit = String.join(
                    " ", read("sys/fs/cgroup/cpu/cpu.cfs_quota_us"), read("sys/fs/cgroup/cpu/cpu.cfs_period_us"));
        }
        if (!limit.matches("\\d+ [1-9]\\d*")) {
            return "";
        }
        int space = limit.indexOf(' ');
        return Double.toString(
                Double.parseDouble(limit.substring(0, space)) / Double.parseDouble(limit.substring(space)));
    }

    private boolean onBattery() {
        String[] supplies = root.resolve("sys/class/power_supply").toFile().list();
        for (String name : supplies == null ? new String[0] : supplies) {
            String supply = "sys/class/power_supply/" + name;
            // A wireless mouse has a battery too, with the scope "Device".
            if (read(supply + "/status").equals("Discharging")
                    && !read(supply + "/scope").equals("Device")) {
                return true;
            }
        }
        return false;
    }

    private String read(String file) {
        try (InputStream in = new FileInputStream(root.resolve(file).toFile())) {
            return new String(in.readNBytes(8192), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            return "";
        }
    }
}

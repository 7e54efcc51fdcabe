package dev.mark9.internal.fork.worker.monitor;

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
        String info = read("proc/cpuinfo");
        String part = value(info, "CPU part");
        // An ARM core gives numbers for its maker and its design, and at best a name that all its kind share.
        String name = part.isEmpty()
                ? value(info, "model name")
                : "ARM implementer " + value(info, "CPU implementer") + " part " + part;
        return name.isEmpty() ? System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", "") : name;
    }

    private static String value(String lines, String key) {
        for (String line : lines.split("\n", -1)) {
            if (line.startsWith(key)) {
                return line.substring(line.indexOf(':') + 1).strip();
            }
        }
        return "";
    }

    private String governor() {
        return read("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    }

    /** The cores' worth of time that this process may use: the least that its control group or any above it allows. */
    private String cpuLimit() {
        double least = quota("");
        for (String line : read("proc/self/cgroup").split("\n", -1)) {
            String[] parts = line.split(":", 3);
            if (parts.length == 3
                    && (parts[1].isEmpty() || List.of(parts[1].split(",", -1)).contains("cpu"))) {
                for (String group = parts[2];
                        group.lastIndexOf('/') >= 0;
                        group = group.substring(0, group.lastIndexOf('/'))) {
                    least = Math.min(least, quota(group));
                }
            }
        }
        return Double.isFinite(least) ? Double.toString(least) : "";
    }

    /** One group's own limit, in either version of the interface. */
    private double quota(String group) {
        String limit = read("sys/fs/cgroup" + group + "/cpu.max");
        if (limit.isEmpty()) {
            String folder = "sys/fs/cgroup/cpu" + group;
            limit = read(folder + "/cpu.cfs_quota_us") + " " + read(folder + "/cpu.cfs_period_us");
        }
        int space = limit.indexOf(' ');
        return limit.matches("\\d+ [1-9]\\d*")
                ? Double.parseDouble(limit.substring(0, space)) / Double.parseDouble(limit.substring(space))
                : Double.POSITIVE_INFINITY;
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

package dev.mark9.internal.profile;

import dev.mark9.internal.fork.Workspace;
import dev.mark9.internal.model.Case;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gets HotSpot to print the machine code of the loop and the benchmark, and picks out the last that its top compiler made. */
final class Disassembly {
    private static final String MISSING =
            "There is no disassembler: install hsdis (on Debian and Ubuntu, apt install libhsdis0-fcml).";
    private static final Pattern HEADING =
            Pattern.compile("Compiled method \\((\\w+)\\).*?(%?)[ s!bn]*\\d?\\s+(\\S+::\\S+).*");
    private static final Pattern INSTRUCTION = Pattern.compile("\\s*0x0*([0-9a-f]+):\\s+([a-z][a-z0-9.]*(\\s.*)?)");
    private static final Pattern PLACE = Pattern.compile(".*; - (\\S+::\\S+?)@-?\\d+( \\(line \\d+\\))?");

    private Disassembly() {}

    static String[] flags(Case subject) {
        Stream<String> benchmarks = subject.definition().calls().stream()
                .flatMap(call -> call.inlined().stream().map(owner -> owner + "::" + call.method()))
                .filter(method -> method.matches("[\\w$.:]+"));
        return Stream.concat(
                        Stream.of("-XX:+LogVMOutput"),
                        Stream.concat(Stream.of("*$Mark9Loop*::run"), benchmarks)
                                .map(method -> "-XX:CompileCommand=print," + method))
                .toArray(String[]::new);
    }

    /** Debian gives the library a name that HotSpot does not look for, so the fork is shown it under the usual one. */
    static Map<String, String> environment(Workspace workspace) throws IOException {
        String arch = System.getProperty("os.arch");
        Path packaged = Path.of("/usr/lib", (arch.equals("amd64") ? "x86_64" : arch) + "-linux-gnu", "libhsdis.so.0");
        if (!Files.exists(packaged)) {
            return Map.of();
        }
        Path folder = Files.createDirectory(workspace.newFile("-hsdis"));
        Files.createSymbolicLink(folder.resolve("hsdis-" + arch + ".so"), packaged);
        String inherited = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
        return Map.of(
                "LD_LIBRARY_PATH", inherited.isEmpty() ? folder.toString() : inherited + File.pathSeparator + folder);
    }

    static String read(List<String> log) {
        Map<String, List<String>> listings = new LinkedHashMap<>();
        Set<String> whole = new HashSet<>();
        List<String> listing = new ArrayList<>();
        String place = "";
        boolean undecoded = false;
        for (String escaped : log) {
            String line = LogLine.unescape(escaped);
            Matcher heading = HEADING.matcher(line);
            Matcher instruction = INSTRUCTION.matcher(line);
            Matcher source = PLACE.matcher(line);
            undecoded |= line.contains("[MachCode]");
            if (heading.matches()) {
                listing = new ArrayList<>();
                String method = heading.group(3);
                boolean onStack = !heading.group(2).isEmpty();
                if (!heading.group(1).equals("c1") && (!onStack || !whole.contains(method))) {
                    listings.put(method, listing);
                    whole.add(onStack ? "" : method);
                }
            } else if (line.matches("\\[(Exception Handler|Stub Code|/Disassembly)].*")) {
                listing = new ArrayList<>();
            } else if (instruction.matches()) {
                listing.add("  " + instruction.group(1) + "  "
                        + instruction
                                .group(2)
                                .replaceFirst("\\s*;.*", "")
                                .replaceAll("\\s+", " ")
                                .replaceAll("0x0+(?=[0-9a-f])", "0x"));
                place = "";
            } else if (source.matches() && place.isEmpty() && !listing.isEmpty()) {
                place = source.group(1) + Objects.requireNonNullElse(source.group(2), "");
                listing.add(String.format(
                        Locale.ROOT,
                        "%-62s ; %s",
                        listing.remove(listing.size() - 1),
                        place.replaceFirst(".*\\.(?=.*::)", "")));
            }
        }
        if (undecoded || listings.isEmpty()) {
            return undecoded ? MISSING : "The top compiler compiled neither the loop nor the benchmark.";
        }
        return listings.entrySet().stream()
                .sorted(Comparator.comparing(entry -> !entry.getKey().contains("$Mark9Loop")))
                .map(entry -> (entry.getKey().contains("$Mark9Loop")
                                ? "The measuring loop"
                                : entry.getKey() + ", compiled alone")
                        + ":\n" + String.join("\n", entry.getValue()) + "\n")
                .collect(Collectors.joining("\n"));
    }
}

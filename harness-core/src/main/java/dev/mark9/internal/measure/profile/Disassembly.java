package dev.mark9.internal.measure.profile;

import dev.mark9.internal.define.model.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gets HotSpot to print the machine code of the loop and the benchmark, and picks out the last that its top compiler
 * made. With hsdis it prints instructions. Without, it prints bytes, which a {@link Decoder} turns into instructions.
 */
final class Disassembly {
    private static final String MISSING =
            "There is no disassembler: install binutils for its objdump, or an hsdis that was built for this JDK.";
    private static final Pattern HEADING =
            Pattern.compile("Compiled method \\((\\w+)\\)[^%]*?(%?)[ s!bn]*\\d?\\s+(\\S+::\\S+).*");
    private static final Pattern CODE = Pattern.compile("\\s*0x([0-9a-f]{1,16}):\\s+([^;]*)(;.*)?");
    private static final Pattern BYTES = Pattern.compile("(?:[0-9a-f]{4} |\\| )*(?:[0-9a-f]{2}){1,2}[ |]*");
    private static final Pattern PLACE = Pattern.compile(".*; - \\S*?([^.\\s]+::\\S+?)@-?\\d+( \\(line \\d+\\))?");

    private final NavigableMap<Long, String> instructions = new TreeMap<>();
    private final Map<Long, String> places = new TreeMap<>();
    private final String name;
    private final String compiler;
    private final boolean onStack;
    private boolean hex;
    private long address;

    /** Turns machine code into instructions by address; none if it cannot. */
    interface Decoder {
        NavigableMap<Long, String> decode(long start, byte[] code) throws IOException;
    }

    private Disassembly(String name, String compiler, boolean onStack) {
        this.name = name;
        this.compiler = compiler;
        this.onStack = onStack;
    }

    static String[] flags(Case subject) {
        Stream<String> benchmarks = subject.definition().calls().stream()
                .flatMap(call -> call.inlined().stream().map(owner -> owner + "::" + call.method()))
                .filter(method -> method.matches("[\\w$.:]+"));
        return Stream.concat(
                        Stream.of("-XX:+LogVMOutput", "-XX:+DebugNonSafepoints"),
                        Stream.concat(Stream.of("*$Mark9Loop*::run"), benchmarks)
                                .map(method -> "-XX:CompileCommand=print," + method))
                .toArray(String[]::new);
    }

    /** Why machine code cannot be shown as instructions, as a sentence; empty if it can. */
    static String obstacle(Case subject, Decoder decoder) throws IOException {
        try (Stream<Path> files = Files.walk(
                subject.side().java().toRealPath().resolveSibling("../lib").normalize(), 2)) {
            return files.anyMatch(file -> file.getFileName().toString().contains("hsdis"))
                            || !decoder.decode(0, new byte[] {1, 1, 1, 1}).isEmpty()
                    ? ""
                    : MISSING;
        }
    }

    /** Every method in a log, in the order of their compilation. */
    static List<Disassembly> all(List<String> log) {
        List<Disassembly> methods = new ArrayList<>();
        Disassembly current = null;
        for (String escaped : log) {
            String line = escaped.indexOf('&') < 0 ? escaped : LogLine.unescape(escaped);
            Matcher heading = line.startsWith("Compiled") ? HEADING.matcher(line) : null;
            if (heading != null && heading.matches()) {
                current = new Disassembly(
                        heading.group(3), heading.group(1), !heading.group(2).isEmpty());
                methods.add(current);
            } else if (heading != null
                    || (line.startsWith("[")
                            && line.matches("\\[(Exception Handler|Stub Code|/Disassembly|/MachCode)].*"))) {
                current = null;
            } else if (current != null) {
                current.add(line);
            }
        }
        return methods;
    }

    /** The last that the top compiler made of each method. */
    static String read(List<String> log, Decoder decoder) throws IOException {
        Map<String, Disassembly> methods =
                new TreeMap<>(Comparator.comparing((String name) -> !name.contains("$Mark9Loop"))
                        .thenComparing(name -> name));
        // Code that was entered in the middle of a loop is only a stopgap.
        all(log).stream()
                .filter(method -> !method.compiler.equals("c1"))
                .forEach(method -> methods.merge(
                        method.name, method, (earlier, later) -> later.onStack && !earlier.onStack ? earlier : later));
        StringJoiner text =
                new StringJoiner("\n").setEmptyValue("The top compiler compiled neither the loop nor the benchmark.");
        for (Disassembly method : methods.values()) {
            Collection<String> lines = method.lines(decoder, false).values();
            if (lines.isEmpty()) {
                return MISSING;
            }
            text.add((method.isLoop() ? "The measuring loop" : method.name + ", compiled alone") + ":\n"
                    + String.join("\n", lines) + "\n");
        }
        return text.toString();
    }

    private boolean isLoop() {
        return name.contains("$Mark9Loop");
    }

    String title() {
        return (isLoop() ? "the measuring loop" : name) + ", compiled by " + compiler;
    }

    /** Whether an address lies in its code. The last line of bytes reaches a little further than its own address. */
    boolean holds(long at) {
        return !instructions.isEmpty() && at >= instructions.firstKey() && at < instructions.lastKey() + (hex ? 32 : 1);
    }

    private void add(String line) {
        hex |= line.startsWith("[MachCode]");
        Matcher code = CODE.matcher(line);
        if (code.matches()) {
            address = Long.parseUnsignedLong(code.group(1), 16);
            if (!code.group(2).isBlank()
                    && (!hex || BYTES.matcher(code.group(2)).matches())) {
                instructions.put(address, code.group(2).strip());
            }
        }
        Matcher place = PLACE.matcher(line);
        if (place.matches()) {
            places.putIfAbsent(address, place.group(1) + Objects.requireNonNullElse(place.group(2), ""));
        }
    }

    /** Its instructions by address. The source is given where HotSpot names one, or else for every instruction, which takes the next that is named. */
    NavigableMap<Long, String> lines(Decoder decoder, boolean everySource) throws IOException {
        NavigableMap<Long, String> decoded = !hex || instructions.isEmpty()
                ? instructions
                : decoder.decode(
                        instructions.firstKey(),
                        HexFormat.of()
                                .parseHex(String.join("", instructions.values()).replaceAll("[ |]", "")));
        NavigableMap<Long, String> sources = new TreeMap<>();
        places.forEach((at, place) -> sources.putIfAbsent(Objects.requireNonNullElse(decoded.floorKey(at), at), place));
        NavigableMap<Long, String> lines = new TreeMap<>();
        decoded.forEach((at, instruction) -> {
            String line = Long.toHexString(at) + "  "
                    + instruction.replaceAll("\\s+", " ").replaceAll("0x0+(?=[0-9a-f])", "0x");
            String source = sources.get(everySource ? Objects.requireNonNullElse(sources.ceilingKey(at), at) : at);
            if (!instruction.equals("hlt")) { // padding
                lines.put(at, source == null ? "  " + line : String.format(Locale.ROOT, "  %-58s ; %s", line, source));
            }
        });
        return lines;
    }
}

package dev.mark9.internal.profile;

import dev.mark9.internal.model.Case;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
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
    private final boolean onStack;
    private boolean hex;
    private long address;

    /** Turns machine code into instructions by address; none if it cannot. */
    interface Decoder {
        NavigableMap<Long, String> decode(long start, byte[] code) throws IOException;
    }

    private Disassembly(boolean onStack) {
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

    static String read(List<String> log, Decoder decoder) throws IOException {
        Map<String, Disassembly> methods =
                new TreeMap<>(Comparator.comparing((String name) -> !name.contains("$Mark9Loop"))
                        .thenComparing(name -> name));
        Disassembly current = null;
        for (String escaped : log) {
            String line = LogLine.unescape(escaped);
            Matcher heading = HEADING.matcher(line);
            if (heading.matches() && !heading.group(1).equals("c1")) {
                current = new Disassembly(!heading.group(2).isEmpty());
                // Code that was entered in the middle of a loop is only a stopgap.
                methods.merge(
                        heading.group(3),
                        current,
                        (earlier, later) -> later.onStack && !earlier.onStack ? earlier : later);
            } else if (heading.matches()
                    || line.matches("\\[(Exception Handler|Stub Code|/Disassembly|/MachCode)].*")) {
                current = null;
            } else if (current != null) {
                current.add(line);
            }
        }
        StringJoiner text =
                new StringJoiner("\n").setEmptyValue("The top compiler compiled neither the loop nor the benchmark.");
        for (Map.Entry<String, Disassembly> method : methods.entrySet()) {
            String listing = method.getValue().listing(decoder);
            if (listing.isEmpty()) {
                return MISSING;
            }
            text.add((method.getKey().contains("$Mark9Loop")
                            ? "The measuring loop"
                            : method.getKey() + ", compiled alone")
                    + ":\n" + listing);
        }
        return text.toString();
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

    private String listing(Decoder decoder) throws IOException {
        NavigableMap<Long, String> decoded = !hex || instructions.isEmpty()
                ? instructions
                : decoder.decode(
                        instructions.firstKey(),
                        HexFormat.of()
                                .parseHex(String.join("", instructions.values()).replaceAll("[ |]", "")));
        Map<Long, String> sources = new HashMap<>();
        places.forEach((at, place) -> sources.putIfAbsent(Objects.requireNonNullElse(decoded.floorKey(at), at), place));
        StringBuilder text = new StringBuilder();
        decoded.forEach((at, instruction) -> {
            String line = Long.toHexString(at) + "  "
                    + instruction.replaceAll("\\s+", " ").replaceAll("0x0+(?=[0-9a-f])", "0x");
            if (!instruction.equals("hlt")) { // padding
                text.append(
                                sources.containsKey(at)
                                        ? String.format(Locale.ROOT, "  %-58s ; %s", line, sources.get(at))
                                        : "  " + line)
                        .append('\n');
            }
        });
        return text.toString();
    }
}

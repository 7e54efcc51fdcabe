package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.discovery.Library;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What differs between the two sides of a comparison.
 *
 * @param lines that, in words
 * @param sameClasses says of a class's name whether both sides have the same file for it
 */
public record Differences(List<String> lines, List<WarningData> warnings, Predicate<String> sameClasses) {
    public static final Differences NONE = new Differences(List.of(), List.of(), name -> false);

    private static final int NAMED = 3;

    /** The error, and the class that it was thrown in if that is not the JDK's. */
    private static final Pattern LINK_ERROR = Pattern.compile(
            "(?m)^(?:Caused by: )?java\\.lang\\.(?:NoSuchMethod|NoSuchField|NoClassDefFound|IllegalAccess|IncompatibleClassChange)Error: (?!Could not initialize).*\\n"
                    + "(?:\\tat (?:java|jdk)\\..*\\n)*(?:\\tat (?:\\S*/)?(\\S+)\\.[^.(]+\\()?");

    /**
     * The files of one module's two sides.
     *
     * @param sameJvm whether they have the same JVM and arguments
     */
    record Sides(ClassPathContents older, ClassPathContents newer, boolean sameJvm) {}

    static Differences of(List<Sides> modules) {
        Set<String> changed = new HashSet<>();
        Map<String, List<String>> kinds = new TreeMap<>();
        Set<String> libraries = new TreeSet<>();
        for (Sides sides : modules) {
            Function<String, Optional<String>> library = Library.changes(sides.older, sides.newer);
            for (String file : sides.older.differingFrom(sides.newer)) {
                if (changed.add(file)) {
                    library.apply(file)
                            .ifPresentOrElse(
                                    libraries::add,
                                    () -> kinds.computeIfAbsent(
                                                    (file.endsWith(".class") ? "Classes " : "Resources ")
                                                            + how(sides, file),
                                                    key -> new ArrayList<>())
                                            .add(ClassPathContents.describe(file)));
                }
            }
        }
        if (!libraries.isEmpty()) {
            kinds.put("Dependencies changed", List.copyOf(libraries));
        }
        List<String> lines = kinds.entrySet().stream()
                .map(kind -> kind.getKey() + ": " + some(kind.getValue()) + ".")
                .toList();

        WarningData identical = new WarningData(
                WarningId.IDENTICAL_SIDES.id(),
                "nothing differs between the sides: they have the same classes, resources, JVM and arguments.",
                "Unless you are testing the gate, check the operands, --old-cp and --new-cp.",
                Map.of());
        return new Differences(
                lines.isEmpty() ? List.of("Both sides have the same classes and resources.") : lines,
                lines.isEmpty() && modules.stream().allMatch(Sides::sameJvm) ? List.of(identical) : List.of(),
                name -> !changed.contains(name.replace('.', '/') + ".class"));
    }

    private static String how(Sides sides, String file) {
        ClassPathContents.Entry before = sides.older.files().get(file);
        ClassPathContents.Entry after = sides.newer.files().get(file);
        if (before == null || after == null) {
            return "only on the " + (before == null ? "new" : "old") + " side";
        }
        return before.versioned() == after.versioned()
                ? "changed"
                : "in the multi-release version for this Java on the " + (before.versioned() ? "old" : "new")
                        + " side only";
    }

    /** Whether the sides have the same files, JVM and arguments. */
    public boolean isNone() {
        return !warnings.isEmpty();
    }

    /** The first few names, and how many more there are. */
    public static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(NAMED, names.size())))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }

    /** Whether the old side failed because unchanged code, the benchmark's or what it calls, uses something that only the new side has. */
    public boolean explainsLinkError(Case older, Failure failure) {
        Matcher error = LINK_ERROR.matcher(failure.detail());
        return error.find()
                && runsSameBenchmark(older.definition())
                && (error.group(1) == null || sameClasses.test(error.group(1)));
    }

    boolean runsSameBenchmark(Definition definition) {
        return definition.calls().stream().allMatch(call -> sameClasses.test(call.owner()));
    }
}

package dev.mark9.internal.common.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of one command. It is immutable, and every value in it has been checked. */
public final class Settings {
    public static final Settings DEFAULTS = new Settings(Map.of(), null, Caller.CLI, false);

    private final Map<String, List<String>> given;

    private final @Nullable List<String> inherited;

    private final Caller caller;
    private final boolean jvmIsToolchain;
    private final Map<String, List<?>> parsed = new ConcurrentHashMap<>();

    private Settings(
            Map<String, List<String>> given, @Nullable List<String> inherited, Caller caller, boolean jvmIsToolchain) {
        this.jvmIsToolchain = jvmIsToolchain;
        this.caller = caller;
        this.given = given;
        this.inherited = inherited;
    }

    /**
     * These settings as those of JMH's command line.
     *
     * @param jvmArgs those that a benchmark gets if it declares none
     */
    public Settings asJmh(List<String> jvmArgs) {
        return new Settings(given, List.copyOf(jvmArgs), caller, jvmIsToolchain);
    }

    public Settings from(Caller other) {
        return new Settings(given, inherited, other, jvmIsToolchain);
    }

    /** These settings with a build's toolchain as the JVM of the benchmarks that name none. */
    public Settings withToolchain(String java) {
        return new Settings(with(Options.JVM, java).given, inherited, caller, true);
    }

    /** Whether the user has named a JVM, which then replaces a benchmark's own. */
    public boolean namesJvm() {
        return (has(Options.JVM) && !jvmIsToolchain) || has(Options.OLD_JVM) || has(Options.NEW_JVM);
    }

    public Caller caller() {
        return caller;
    }

    public boolean isJmh() {
        return inherited != null;
    }

    public List<String> inheritedJvmArgs() {
        return inherited == null ? List.of() : inherited;
    }

    /** Where a run works and writes. */
    public List<Path> workPaths() {
        return Stream.of(Stream.of(Path.of("")), find(Options.DIRECTORY).stream(), outputFiles().stream())
                .flatMap(paths -> paths)
                .map(path -> path.toAbsolutePath().normalize())
                .toList();
    }

    /**
     * These settings with one more value, which replaces an earlier one unless the option is repeatable.
     *
     * @throws BadInput if the option does not take that value
     */
    public Settings with(Option<?> option, String text) {
        option.parse(text);
        List<String> values = new ArrayList<>(option.repeatable() ? texts(option) : List.of());
        values.add(text);
        Map<String, List<String>> copy = new HashMap<>(given);
        copy.put(option.name(), List.copyOf(values));
        return new Settings(copy, inherited, caller, jvmIsToolchain);
    }

    /** These settings with the others' values in place of their own. Values of the form NAME=VALUE are replaced name by name. */
    public Settings overriddenBy(Settings others) {
        Map<String, List<String>> copy = new HashMap<>(given);
        others.given.forEach((name, values) -> {
            Set<String> keys =
                    values.stream().map(value -> value.split("=", 2)[0]).collect(Collectors.toSet());
            Stream<String> kept = given.getOrDefault(name, List.of()).stream()
                    .filter(value ->
                            Options.named(name).label().startsWith("NAME=") && !keys.contains(value.split("=", 2)[0]));
            copy.put(name, Stream.concat(kept, values.stream()).toList());
        });
        return new Settings(copy, inherited, caller, jvmIsToolchain);
    }

    public Settings without(Option<?> option) {
        Map<String, List<String>> copy = new HashMap<>(given);
        copy.remove(option.name());
        return new Settings(copy, inherited, caller, jvmIsToolchain);
    }

    /** These settings with the value, unless the option has been given already. */
    public Settings withDefault(Option<?> option, String text) {
        return has(option) ? this : with(option, text);
    }

    /** These settings in {@code compare}, whose default budget is larger because it covers both sides. */
    public Settings inCompare() {
        return withDefault(Options.MAX_TIME, get(Options.PRESET).compareTime);
    }

    /** These settings for so many cases. If only the whole command has a budget, each gets an equal part of it. */
    public Settings forCases(int cases) {
        return find(Options.TIME_LIMIT)
                .map(limit -> limit.multipliedBy(Math.min(get(Options.JOBS), Math.max(1, cases)))
                        .dividedBy(Math.max(1, cases)))
                .map(part -> withDefault(Options.MAX_TIME, Math.max(1, part.toMillis()) + "ms"))
                .orElse(this);
    }

    /** The settings that {@link #arguments} describes. */
    public static Settings parse(List<String> arguments) {
        Settings settings = DEFAULTS;
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            settings = settings.with(Options.named(parts[0]), parts.length == 1 ? "true" : parts[1]);
        }
        return settings;
    }

    public boolean has(Option<?> option) {
        return given.containsKey(option.name());
    }

    /** The options of some kind that were given. */
    public List<Option<?>> given(Trait trait) {
        return Options.with(trait).stream().filter(this::has).toList();
    }

    /**
     * Refuses any option of some kind.
     *
     * @param why what follows the option's flag in the message
     */
    public void refuse(Trait trait, String why) {
        given(trait).stream().findFirst().ifPresent(option -> {
            throw new BadInput(option.flag() + " " + why);
        });
    }

    /** The files that the command writes. */
    public List<Path> outputFiles() {
        return given(Trait.WRITES).stream().map(option -> (Path) get(option)).toList();
    }

    /** The value of an option that has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow();
    }

    public <T> Optional<T> find(Option<T> option) {
        List<T> values = all(option);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    @SuppressWarnings("unchecked") // each option's list is of its own type
    public <T> List<T> all(Option<T> option) {
        List<?> values = parsed.get(option.name());
        if (values == null) { // not computeIfAbsent: one option's default may depend on another option
            values = texts(option).stream().map(option::parse).toList();
            parsed.put(option.name(), values);
        }
        return (List<T>) values;
    }

    public boolean isSmoke() {
        return get(Options.PRESET) == Preset.SMOKE;
    }

    public boolean isInProcess() {
        return find(Options.FORKS).orElse(1) == 0;
    }

    /** The chance that an interval may miss. */
    public double alpha() {
        return 1 - get(Options.CONFIDENCE);
    }

    /** Every value in force for a command, defaults included, as a result file records them. */
    public Map<String, Object> describe(Command command) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Option<?> option : Options.of(command)) {
            List<String> texts = texts(option);
            if (option.isFlag()) {
                values.put(option.camelName(), get(option));
            } else if (!texts.isEmpty()) {
                values.put(option.camelName(), option.repeatable() ? texts : texts.get(0));
            }
        }
        return values;
    }

    /** The options that were given, as command-line arguments. */
    public List<String> arguments() {
        return Options.all().stream()
                .filter(this::has)
                .flatMap(option -> option.isFlag()
                        ? Stream.of(option.flag() + (get(option).equals(true) ? "" : "=false"))
                        : texts(option).stream().map(text -> option.flag() + "=" + text))
                .toList();
    }

    /** An option's values as they were typed. */
    public List<String> texts(Option<?> option) {
        List<String> texts = given.get(option.name());
        if (texts != null) {
            return texts;
        } else if (option.equals(Options.MAX_TIME)) {
            return List.of(get(Options.PRESET).maxTime);
        } else if (option.equals(Options.PRECISION)) {
            return List.of(get(Options.PRESET).precision);
        } else if (option.equals(Options.THRESHOLD) && get(Options.TESTS)) {
            return List.of(Options.TESTS_THRESHOLD);
        }
        return option.fallback().isEmpty() ? List.of() : List.of(option.fallback());
    }
}

package dev.mark9.internal.common.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A profiler with its options, which are written as for JMH: {@code async:event=alloc;dir=out}. */
public record ProfileRequest(ProfileKind kind, Map<String, String> options) {
    /** JMH's options that only say how JMH itself finds, drives or prints a profiler. They get a notice. */
    private static final Set<String> NEEDLESS =
            Set.of("libPath", "verbose", "width", "flat", "traces", "ann", "delay", "useDefaultStat");
    /** A command line may give these any option, and those that they do not use are named. */
    private static final Set<ProfileKind> LENIENT =
            Set.of(ProfileKind.JFR, ProfileKind.STACK, ProfileKind.GC, ProfileKind.PERFASM);

    private static final Map<String, String> SHAPES = Map.of(
            "output",
            "(?i)((text|collapsed|flamegraph|tree|jfr),?)+",
            "direction",
            "forward|reverse|both",
            "period|threshold|top|frequency|depth",
            "[1-9]\\d{0,8}",
            "hotThreshold",
            "0?\\.\\d+|0|1",
            "threads|simple|sig|alluser",
            "true|false",
            "events?",
            "[^,\\s]+(,[^,\\s]+)*",
            "interval|alloc|lock|minwidth|cstack|title",
            "[^,]+");

    /** One profiler with options, or several without, separated by commas. */
    static List<ProfileRequest> parse(String text) {
        String[] parts = text.split(":", 2);
        if (parts.length == 1) {
            return Parsers.choices(ProfileKind.class).apply(text).stream()
                    .map(kind -> new ProfileRequest(kind, Map.of()))
                    .toList();
        }
        ProfileKind kind = Parsers.choice(ProfileKind.class).apply(parts[0]);
        Map<String, String> options = new TreeMap<>();
        for (String option : Stream.of(parts[1].split(";", -1))
                .filter(each -> !each.isBlank())
                .toList()) {
            String[] pair = option.strip().split("=", 2);
            String value = pair.length == 1 ? "true" : pair[1];
            if (!kind.options().contains(pair[0]) && !NEEDLESS.contains(pair[0]) && !LENIENT.contains(kind)) {
                throw new IllegalArgumentException(parts[0] + " has no option " + pair[0] + "; it has "
                        + (kind.options().isEmpty() ? "none" : String.join(", ", kind.options())));
            } else if (kind.options().contains(pair[0])
                    && SHAPES.entrySet().stream()
                            .anyMatch(shape -> pair[0].matches(shape.getKey()) && !value.matches(shape.getValue()))) {
                throw new IllegalArgumentException("its option " + pair[0] + " cannot be '" + value + "'");
            }
            options.merge(
                    pair[0],
                    value,
                    (earlier, later) ->
                            pair[0].matches("events?|output|include|exclude") ? earlier + "," + later : later);
        }
        return List.of(new ProfileRequest(kind, options));
    }

    /** Those that the settings ask for. */
    public static List<ProfileRequest> all(Settings settings) {
        return settings.all(Options.PROFILE).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public String name() {
        return Parsers.spell(kind);
    }

    public Optional<String> find(String option) {
        return Optional.ofNullable(options.get(option));
    }

    /** The values of an option that takes several. */
    public List<String> list(String option, String fallback) {
        return Stream.of(find(option).orElse(fallback).split(",", -1))
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** The options that were given and have no effect. */
    public List<String> idle() {
        return options.keySet().stream()
                .filter(option -> !kind.options().contains(option))
                .toList();
    }
}

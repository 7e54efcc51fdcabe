package dev.mark9.internal.define.jmh;

import dev.mark9.Mode;
import dev.mark9.Threads;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.define.discovery.Annotated;
import dev.mark9.internal.define.model.IterationSettings;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.io.File;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JMH benchmark's settings. Each attribute comes from the command line, the method, the class or a superclass, in that order. */
record JmhSettings(Annotated annotations, Map<String, List<String>> overrides) {
    static final String PACKAGE = "org.openjdk.jmh.annotations.";
    static final String BLANK = "blank_blank_blank_2014";

    /** The override that gives the JVM arguments of a benchmark which declares none. */
    static final String INHERITED_ARGUMENTS = "Fork.inherited";

    /** The nearest value that is set. */
    List<String> list(String annotation, String attribute) {
        List<String> override = overrides.get(annotation + "." + attribute);
        return override != null
                ? override
                : annotations
                        .all(PACKAGE + annotation, attribute)
                        .filter(values -> !values.equals(List.of(BLANK))
                                && (!values.equals(List.of("-1")) || annotation.equals("Threads")))
                        .findFirst()
                        .orElse(List.of());
    }

    int number(String annotation, String attribute, int fallback) {
        return list(annotation, attribute).stream()
                .reduce((earlier, later) -> later)
                .map(Integer::valueOf)
                .orElse(fallback);
    }

    /** A time's unit belongs to the annotation that gives the time. */
    Optional<Duration> time(String annotation) {
        List<String> override = overrides.get(annotation + ".time");
        if (override != null) {
            return Optional.of(Parsers.duration(override.get(override.size() - 1)));
        }
        return annotations
                .each()
                .flatMap(one -> one
                        .text(PACKAGE + annotation, "time")
                        .map(Long::valueOf)
                        .filter(time -> time >= 0)
                        .map(time -> Duration.ofNanos(TimeUnit.valueOf(one.text(PACKAGE + annotation, "timeUnit")
                                        .orElse("SECONDS"))
                                .toNanos(time)))
                        .stream())
                .findFirst();
    }

    Job.Phase phase(String annotation) {
        return new Job.Phase(
                number(annotation, "iterations", -1),
                time(annotation).map(Duration::toNanos).orElse(-1L),
                number(annotation, "batchSize", -1));
    }

    Traits traits(List<String> modeNames, List<Integer> shares, String phrase) {
        List<Mode> modes =
                modeNames.stream().flatMap(name -> JmhMode.named(name).stream()).toList();
        String unit = list("OutputTimeUnit", "value").stream()
                .flatMap(name -> Unit.find(name).stream())
                .findFirst()
                .map(Parsers::spell)
                .orElse("");
        String jvm = list("Fork", "jvm").stream().findFirst().orElse("");
        boolean jvmExists = new File(jvm).canExecute() || new File(jvm).getParent() == null;
        IterationSettings jmh = new IterationSettings(
                phase("Warmup"), phase("Measurement"), number("Fork", "value", -1), phrase, jvmExists ? jvm : "");
        int threads = number("Threads", "value", 1);
        int operations = number("OperationsPerInvocation", "value", 1);
        String unsupported = "";
        if (!jvmExists) {
            unsupported = "the JVM of its @Fork, " + jvm + ", does not exist; choose another with --jvm";
        } else if (shares.size() == 1 && list("GroupThreads", "value").size() > 1) {
            unsupported = "it has one method, but "
                    + list("GroupThreads", "value").size() + " thread counts were given for its group";
        } else if (threads == 0 || threads < Threads.CORES || threads > Parsers.MAX_THREADS) {
            unsupported =
                    "@Threads(" + threads + ") is not supported; give 1 to " + Parsers.MAX_THREADS + ", or Threads.MAX";
        } else if (operations < 1) {
            unsupported = "@OperationsPerInvocation(" + operations + ") leaves nothing to measure; give 1 or more";
        } else if (jmh.measurement().iterations() == 0) {
            unsupported = "0 measurement iterations leave nothing to measure; give 1 or more";
        } else if (shares.stream().anyMatch(share -> share < 0)
                || shares.stream().allMatch(share -> share == 0)) {
            unsupported = "the @GroupThreads " + shares
                    + " leave nothing to measure; none may be negative, and one must be above 0";
        }
        ModeSettings modeSettings = new ModeSettings(
                modes.isEmpty() ? List.of(Mode.THROUGHPUT) : modes,
                unit,
                List.of(unsupported.isEmpty() ? threads : 1),
                unsupported.isEmpty() ? shares : Collections.nCopies(shares.size(), 1),
                Math.max(1, jmh.measurement().batch()),
                time("Timeout").filter(time -> !time.isZero()),
                unsupported);
        List<String> jvmArgs = Stream.of("jvmArgsPrepend", "jvmArgs", "jvmArgsAppend")
                .flatMap(attribute -> attribute.equals("jvmArgs") && !declaresJvmArgs()
                        ? overrides.getOrDefault(INHERITED_ARGUMENTS, List.of()).stream()
                        : list("Fork", attribute).stream())
                .filter(argument -> !argument.isBlank())
                .toList();
        return new Traits(false, Math.max(1, operations), jvmArgs, Set.of(), modeSettings, Optional.of(jmh));
    }

    /** Even an empty list keeps a fork from inheriting the parent's arguments. */
    private boolean declaresJvmArgs() {
        return overrides.containsKey("Fork.jvmArgs")
                || annotations.all(PACKAGE + "Fork", "jvmArgs").anyMatch(values -> !values.equals(List.of(BLANK)));
    }
}

package dev.mark9.internal.define.jmh;

import dev.mark9.Mode;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.define.discovery.Classes;
import dev.mark9.internal.define.discovery.FrontEnd;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.IterationSettings;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is special about running a case that JMH's annotations describe. */
public final class JmhCases {
    private JmhCases() {}

    /** JMH's single shot is a cold start if it is the only one in its JVM. */
    public static boolean isColdStart(Definition definition, Mode mode) {
        return mode == Mode.FIXED_WORK
                && definition
                        .traits()
                        .jmh()
                        .map(iterations -> iterations.resolve(true))
                        .filter(iterations -> iterations.warmup().iterations() == 0
                                && iterations.measurement().iterations() == 1)
                        .isPresent();
    }

    /** These follow the user's arguments, because the property without its compiler command would remove the measured work. */
    public static List<String> lastJvmArgs(Case subject, boolean compilerBlackholes) {
        boolean enabled = compilerBlackholes
                && subject.side().hints().stream()
                        .anyMatch(hint -> hint.method().equals("consumeCompiler"));
        return subject.jmh().isPresent() ? List.of("-DcompilerBlackholesEnabled=" + enabled) : List.of();
    }

    /** What the worker needs to make JMH's own objects. */
    public static Job.Jmh parameters(Case subject, IterationSettings iterations) {
        Traits traits = subject.definition().traits();
        List<String> params = subject.definition().parameters().stream()
                .flatMap(parameter -> Stream.of(
                        parameter.name(),
                        Objects.requireNonNull(subject.params().get(parameter.name()))))
                .toList();
        Duration timeout = traits.modeSettings().timeout().orElse(Settings.DEFAULTS.get(Options.TIMEOUT));
        return new Job.Jmh(
                subject.definition().name(),
                JmhMode.of(subject.mode().name()).constant,
                subject.mode().unitOr(Unit.S).timeUnit.name(),
                iterations.phrase(),
                params,
                iterations.forks(),
                traits.operationsPerCall(),
                (int) Math.min(Integer.MAX_VALUE, timeout.toSeconds()),
                iterations.warmup(),
                iterations.measurement());
    }

    /** Says which of these cases' annotations give way to adaptive measurement, if any do. */
    public static Optional<String> notice(List<Case> cases, Settings settings) {
        List<Case> annotated = cases.stream()
                .filter(each -> each.jmh().isPresent() && !settings.get(Options.JMH_ITERATIONS))
                .toList();
        if (annotated.stream().anyMatch(each -> !each.mode().isBatched())) {
            return Optional.of(
                    "JMH's counts and lengths of forks and iterations give way to adaptive measurement; --jmh-iterations honours them.");
        }
        return annotated.isEmpty() || settings.has(Options.FORKS)
                ? Optional.empty()
                : Optional.of("JMH's count of forks gives way to adaptive measurement; --jmh-iterations honours it.");
    }

    /** Reads JMH's annotations, with the command line's overrides. */
    public static FrontEnd frontEnd(Classes classes, Settings settings) {
        Map<String, List<String>> overrides = settings.all(Options.JMH_OVERRIDE).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        if (settings.namesJvm()) {
            overrides.put("Fork.jvm", List.of());
        }
        overrides.put(JmhSettings.INHERITED_ARGUMENTS, settings.inheritedJvmArgs());
        return new JmhFrontEnd(classes, overrides);
    }
}

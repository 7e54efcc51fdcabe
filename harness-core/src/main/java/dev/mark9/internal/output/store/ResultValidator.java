package dev.mark9.internal.output.store;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Timeline;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.Pass;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what JSON's shape cannot: that a result has every field it needs, and that its parts agree. */
final class ResultValidator {
    /** The components that may be absent. */
    private static final Set<String> OPTIONAL = Set.of(
            "Effects.retained",
            "Effects.state",
            "Effects.leak",
            "Effects.startup",
            "Work.retainedBytes",
            "Work.retained",
            "Work.state",
            "Work.leak",
            "Work.startup",
            "Finding.growth",
            "GrowthData.oldExponent",
            "GrowthData.timed",
            "Impact.screened",
            "Subject.outgrown",
            "Figures.timeNs",
            "Figures.withGcNs",
            "Figures.rawNs",
            "Figures.bytesPerOp",
            "Figures.cyclesPerOp",
            "Figures.drift",
            "Figures.cpuNs",
            "Figures.work",
            "Finding.projectShare",
            "Details.work",
            "Counted.older",
            "Counted.newer",
            "Counted.change",
            "Counted.failed",
            "RunPlan.reach",
            "Surveyed.impact",
            "Core.clock",
            "ForkChoice.clock",
            "Times.cpuNs",
            "CaseData.failure",
            "CaseData.stopReason",
            "Times.bytesPerOp",
            "Times.matchedNs",
            "Details.allocation",
            "Details.confirmation",
            "Details.explanation",
            "Details.jit",
            "Details.wildRatio",
            "Details.secondsToDecide",
            "AllocationChange.changeBytes",
            "Progress.stopReason",
            "Taints.lostShare",
            "ForkData.allSamples",
            "ForkData.jitPlan",
            "Metric.perOpInterval",
            "Metric.timeNs",
            "CounterChange.ratio",
            "ComparisonData.bytesPerOp",
            "Side.bytesPerOp");

    private final Path file;
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    private ResultValidator(Path file) {
        this.file = file;
    }

    static RunData check(Path file, RunData run) {
        ResultValidator validator = new ResultValidator(file);
        validator.present(run, "the result");
        validator.require(
                run.run().shard().index() >= 1
                        && run.run().shard().index() <= run.run().shard().count()
                        && run.run().shard().count() < 10_000,
                "its shard is impossible");
        for (CaseData result : run.results()) {
            // A test that is too long for counting is only timed.
            validator.check(
                    result,
                    run.environments().size(),
                    run.isTimed() || (run.ofTests() && result.work().isEmpty()));
        }
        validator.checkSubjects(
                run.coverage().change().workloads().stream(), run.coverage().change());
        for (ComparisonData comparison : run.comparisons()) {
            validator.require(
                    comparison.ratio().value() > 0 && comparison.ratio().low() > 0,
                    comparison.label() + " has a ratio that is not positive");
        }
        return run;
    }

    static Journal.Contents check(Path file, Journal.Contents journal) {
        ResultValidator validator = new ResultValidator(file);
        List<List<CaseInfo>> groups = journal.runPlan().groups();
        int environments = journal.runPlan().environments().size();
        validator.require(
                environments > 0
                        && groups.stream()
                                .allMatch(group -> !group.isEmpty()
                                        && group.stream()
                                                .allMatch(info ->
                                                        info.environment() >= 0 && info.environment() < environments)),
                "a case has no environment");
        Set<Integer> all = IntStream.range(0, groups.size()).boxed().collect(Collectors.toSet());
        Set<Integer> admitted = new HashSet<>(journal.runPlan().reach() == null ? all : Set.of());
        for (Event event : journal.events()) {
            if (event instanceof Event.Admitted some) {
                admitted.addAll(some.groups());
            }
            validator.require(
                    all.containsAll(admitted) && (!(event instanceof Pass pass) || admitted.contains(pass.group())),
                    "a fork belongs to no case");
            if (event instanceof Event.Surveyed surveyed) {
                validator.checkSubjects(
                        Stream.ofNullable(surveyed.impact()),
                        journal.runPlan().coverage().change());
            }
        }
        for (Pass pass : journal.passes()) {
            validator.require(
                    pass.group() >= 0
                            && pass.group() < groups.size()
                            && Stream.concat(pass.forks().keySet().stream(), pass.failures().keySet().stream())
                                    .allMatch(member -> member >= 0
                                            && member < groups.get(pass.group()).size()),
                    "a fork belongs to no case");
            pass.forks().values().forEach(fork -> validator.check(fork, "an entry"));
        }
        return journal;
    }

    /** Checks a part of a journal. */
    static void checkPresent(Path file, Object part) {
        new ResultValidator(file).present(part, "an entry");
    }

    private void checkSubjects(Stream<Impact> impacts, Change change) {
        require(
                impacts.flatMap(each -> Stream.concat(each.subjects(), each.atStart().stream()))
                        .allMatch(subject ->
                                subject >= 0 && subject < change.subjects().size()),
                "a case runs a subject that is not listed");
    }

    private void check(CaseData result, int environments, boolean timed) {
        String label = result.label();
        require(result.environment() >= 0 && result.environment() < environments, label + " has no environment");
        require(result.ok() || result.failure() != null, label + " is neither ok nor has a failure");
        require(timed || !result.ok() || result.work().isPresent(), label + " lacks its work");
        if (result.ok() && timed) {
            require(
                    result.figures().timeNs() != null
                            && result.figures().withGcNs() != null
                            && result.figures().rawNs() != null,
                    label + " lacks a time");
            require(
                    result.time().value() > 0 && result.withGc() > 0 && result.raw() > 0,
                    label + " has a time that is not positive");
            require(
                    !result.usedForks().isEmpty()
                            && result.usedForks().stream()
                                    .allMatch(i -> i >= 0 && i < result.forks().size()),
                    label + " lacks its forks");
        }
        require(result.mode().threads() > 0, label + " has no threads");
        result.forks().forEach(fork -> check(fork, label));
    }

    private void check(ForkData fork, String label) {
        require(
                fork.times().timeNs() > 0
                        && fork.times().anyCoreNs() > 0
                        && Objects.requireNonNullElse(fork.times().matchedNs(), 1.0) > 0
                        && fork.times().gcNs() >= 0,
                label + " has a fork whose time is not positive");
        Timeline line = fork.timeline();
        Latencies latencies = fork.latencies();
        require(
                IntStream.of(
                                        line.samples().length,
                                        line.discarded().length,
                                        line.cleanNs().length,
                                        line.discardedNs().length,
                                        line.cause().size(),
                                        line.measured().length)
                                .allMatch(length -> length == line.seconds().length)
                        && fork.distribution().binNs().length
                                == fork.distribution().binCounts().length
                        && latencies.ns().length == latencies.counts().length,
                label + " has a fork whose columns differ in length");
        require(
                Arrays.stream(latencies.ns()).allMatch(nanos -> nanos >= 0 && nanos < CaseData.LONGEST_NANOS)
                        && Arrays.stream(latencies.counts()).allMatch(count -> count > 0),
                label + " has an impossible latency");
    }

    private void present(@Nullable Object value, String name) {
        require(value != null, name + " is missing");
        if (value instanceof Double number) {
            require(Double.isFinite(number), name + " is not a finite number");
        } else if (value instanceof Collection<?> elements) {
            elements.forEach(element -> present(element, name));
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(element -> present(element, name));
        } else if (value instanceof Record) {
            for (RecordComponent component : components.computeIfAbsent(value.getClass(), Class::getRecordComponents)) {
                Object part = read(component, value);
                if (part != null || !OPTIONAL.contains(value.getClass().getSimpleName() + "." + component.getName())) {
                    present(part, component.getName());
                }
            }
        }
    }

    private static @Nullable Object read(RecordComponent component, Object owner) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + component, e);
        }
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw new BadInput(file + " is not a readable result file: " + complaint + ".");
        }
    }
}

package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.JitPlan;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.process.Deadline;
import dev.mark9.internal.common.process.Platform;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.judge.estimate.CommonNoise;
import dev.mark9.internal.judge.estimate.ForkFigures;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.noise.Probe;
import dev.mark9.internal.judge.sampling.ForkBudget;
import dev.mark9.internal.judge.sampling.Lockstep;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.judge.sampling.WarmupHint;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.JitPlans;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.Launcher;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/**
 * Runs the passes of one group: a fresh fork of each case. They are alive together, each with a temporary folder of its
 * own, unless they turn out to disturb each other. From then on they run one at a time, in alternating order.
 */
final class GroupRunner {
    /** Mark9 runs an iteration for less than this, unless it is told to follow what is declared. */
    private static final Duration SHORTENED_ITERATION = Duration.ofSeconds(1);

    private final int index;
    private final ComparisonGroup group;
    private final Plan plan;
    private final Settings settings;
    private final boolean gate;
    private final long seed;
    /** Why a comparison's sides do not compile by one plan; empty if they do. */
    private final String naturalBecause;

    private final boolean matched;
    /** Whether its forks are matched, and make the same calls too. */
    private final boolean inLockstep;

    /** Whether its sides have been counted, which they are at the same time unless that fails. */
    private final boolean counted;

    private final Calibrations calibrations;
    private final Map<Integer, WarmupHint> hints = new HashMap<>();

    /** Why the forks run one at a time; empty while they do not. */
    private String oneAtATime;

    private boolean ownFolders = true;
    private boolean atOnce = true;
    private boolean overlapped;
    private boolean overdue;
    private int passes;
    private int thrownAway;

    /**
     * What a pass needs from the run.
     *
     * @param number how many the group has had, those before an interruption included
     */
    record Context(Launcher launcher, int number, Random random, LongSupplier clock, Console console) {}

    GroupRunner(
            int index, Plan plan, Settings settings, RunInfo run, Optional<Counted> counts, Calibrations calibrations) {
        gate = run.isComparison();
        seed = run.seed();
        this.index = index;
        this.group = plan.groups().get(index);
        counted = counts.filter(each -> each.whyNot().isEmpty()).isPresent();
        this.plan = plan;
        this.settings = settings;
        this.calibrations = calibrations;
        naturalBecause =
                gate ? JitChoice.whyNatural(group, settings, calibrations).orElse("") : "";
        matched = gate && naturalBecause.isEmpty();
        inLockstep = matched && group.cases().stream().noneMatch(Case::isThreaded);
        this.oneAtATime = settings.get(Options.ONE_AT_A_TIME)
                ? Options.ONE_AT_A_TIME.flag() + " was given"
                : Platform.current().seesSharing()
                                || settings.isInProcess()
                                || counts.filter(Counted::contained).isPresent()
                        ? ""
                        : "this system does not show whether they share a file or a port";
    }

    /** Runs one pass of these members. If one fails the pass is void, and the others will go again without it. */
    Pass pass(List<Integer> members, Context context) {
        for (int member : members) {
            Optional<Failure> failure = calibrations.failure(group.cases().get(member));
            if (failure.isPresent()) {
                return new Pass(index, Map.of(), Map.of(member, failure.get()), 0);
            }
        }
        for (; thrownAway < settings.get(Options.WARMUP_FORKS); thrownAway++) {
            attemptOrSeparate(members, context);
        }
        Pass pass = attemptOrSeparate(members, context);
        if (!pass.failures().isEmpty() && overlapped && !overdue) {
            // Set-ups that share something for only a moment leave no sign of it, and have worked one after another.
            atOnce = false;
            pass = attemptOrSeparate(members, context);
        }
        boolean neverWorked = passes == 0
                && group.cases().size() > 1
                && context.launcher().isolated().isPresent();
        if (neverWorked && !pass.failures().isEmpty() && !pass.unlinked() && !overdue) {
            // The fault may lie in the company or the folder, so it gets one try just as a plain run would give it.
            Map.Entry<Integer, Failure> failed =
                    pass.failures().entrySet().iterator().next();
            String reason = "otherwise " + failed.getValue().cause();
            pass = attempt(
                    members.stream()
                            .sorted(Comparator.comparing(member -> !member.equals(failed.getKey())))
                            .toList(),
                    reason,
                    false,
                    context);
            if (pass.failures().isEmpty()) {
                ownFolders = false;
                separate(reason, context.console());
            }
        }
        passes += pass.failures().isEmpty() ? 1 : 0;
        return pass;
    }

    private Pass attemptOrSeparate(List<Integer> members, Context context) {
        try {
            return attempt(members, oneAtATime, ownFolders, context);
        } catch (LiveForks.Interference e) {
            separate(String.valueOf(e.getMessage()), context.console());
            return attempt(members, oneAtATime, ownFolders, context);
        }
    }

    /**
     * Forks that have never worked at once begin step by step, so that one that holds a lock is found before it can block the
     * next. Natural forks gain nothing by warming up at once unless each has a second core for its compiler.
     */
    private LiveForks.Overlap overlap(List<Integer> members, Context context) {
        if (!atOnce
                || members.size() < 2
                || !oneAtATime.isEmpty()
                || context.launcher().isolated().isEmpty()) {
            return LiveForks.Overlap.NONE;
        } else if (passes == 0 && !counted) {
            return inLockstep ? LiveForks.Overlap.AFTER_FIRST_TURN : LiveForks.Overlap.NONE;
        }
        int cores =
                calibrations.of(group.cases().get(0)).environment().machine().cores();
        return inLockstep || cores >= 2 * members.size() ? LiveForks.Overlap.WARMUP : LiveForks.Overlap.SETUP;
    }

    private void separate(String reason, Console console) {
        oneAtATime = reason;
        Case first = group.cases().get(0);
        console.say(Labels.of(first.definition().name(), first.params(), "") + ": forks run one at a time, because "
                + Labels.visible(reason) + ".");
    }

    private Pass attempt(List<Integer> members, String whyOneAtATime, boolean withOwnFolders, Context context) {
        boolean together = whyOneAtATime.isEmpty();
        List<Integer> order = together ? shuffled(members, context.random()) : new ArrayList<>(members);
        if (!together && passes % 2 == 1) {
            Collections.reverse(order);
        }
        Optional<Launcher> isolated = context.launcher()
                .isolated()
                .filter(each -> withOwnFolders && group.cases().size() > 1);
        JitPlans.Drawn jitPlan =
                matched ? JitPlans.draw(seed, group.cases().get(0).key(), context.number()) : JitPlans.Drawn.NONE;
        long start = context.clock().getAsLong();
        Map<Integer, LiveForks.Member> done = new TreeMap<>();
        Map<Integer, Failure> failures = Map.of();
        Deque<List<Integer>> pending = new ArrayDeque<>(
                together ? List.of(order) : order.stream().map(List::of).toList());
        for (int stops = 0; !pending.isEmpty() && failures.isEmpty(); ) {
            boolean paired = pending.element().size() > 1;
            LiveForks live = new LiveForks(
                    context.random(),
                    paired && isolated.isPresent(),
                    overlap(members, context),
                    deadline(pending.element(), context));
            try (live) {
                start(live, pending.element(), jitPlan, isolated.orElse(context.launcher()), context);
                live.start();

                live.run();
                live.members().forEach(member -> done.put(member.index, member));
                pending.remove();
            } catch (ForkFailed e) {
                // Nobody knows which fork has kept the others waiting.
                overdue = live.isOverdue();
                failures = (overdue ? members : List.of(live.current()))
                        .stream().collect(Collectors.toMap(member -> member, member -> e.failure()));
            } catch (LiveForks.Stopped e) {
                failures = ++stops < LiveForks.MAX_STOPS ? failures : Map.of(live.current(), LiveForks.KEPT_STOPPING);
            }
            start += live.stoppedNanos();
            overlapped = paired && live.hasOverlapped();
        }
        Failure ofBaseline = failures.get(0);
        double seconds = Math.max(0, context.clock().getAsLong() - start) / 1e9;
        return new Pass(
                index,
                failures.isEmpty() ? read(List.copyOf(done.values()), jitPlan) : Map.of(),
                failures,
                seconds,
                failures.isEmpty() && members.size() > 1 ? whyOneAtATime : "",
                ofBaseline != null
                        && plan.differences().explainsLinkError(group.cases().get(0), ofBaseline),
                naturalBecause);
    }

    /** Whether a fork that meets no quiet core must be made up for. */
    private boolean isReplaceable() {
        return group.cases().size() == 1 && !settings.has(Options.FORKS);
    }

    /** A fork's rules take about one budget at most, and declared iterations what they declare. Each fork gets twice that. */
    private Deadline deadline(List<Integer> members, Context context) {
        Duration time =
                (gate ? settings.inCompare() : settings).get(Options.MAX_TIME).plus(settings.get(Options.WARMUP));
        long steps = 0;
        for (Job.Phase phase : group.cases()
                .get(0)
                .jmh()
                .map(jmh -> List.of(jmh.warmup(), jmh.measurement()))
                .orElse(List.of())) {
            Duration each =
                    settings.get(Options.JMH_ITERATIONS) ? Duration.ofNanos(phase.nanos()) : SHORTENED_ITERATION;
            time = time.plus(each.multipliedBy(phase.iterations()));
            steps += phase.iterations();
        }
        return new Deadline(context.clock(), time.multipliedBy(2L * members.size()), 2 * steps);
    }

    private void start(
            LiveForks live, List<Integer> members, JitPlans.Drawn jitPlan, Launcher launcher, Context context) {
        ForkBudget.Role role = new ForkBudget.Role(members.size() > 1, gate, inLockstep, isReplaceable());
        Lockstep lockstep = null;
        for (int member : members) {
            Case subject = group.cases().get(member);
            Calibration calibration = calibrations.of(subject);
            Environment environment = calibration.environment();
            SamplingStrategies strategies =
                    new SamplingStrategies(settings, environment, calibration.quiet(), role, context.random());
            if (inLockstep && lockstep == null) {
                lockstep = new Lockstep(
                        strategies.budget(),
                        new Thresholds(settings).of(subject.key()),
                        passes == 0,
                        jitPlan.delay(),
                        context.random());
            }
            Optional<WarmupHint> hint = Optional.ofNullable(hints.get(member));
            SamplingStrategy strategy = lockstep != null
                    ? strategies.inLockstep(subject, lockstep, hint)
                    : matched ? strategies.byClock(subject, jitPlan.delay(), hint) : strategies.of(subject, hint);
            Job job = Jobs.of(subject, strategy.usesProbe() ? Probe.length(environment.timer()) : 0);
            Case launched = matched ? subject.with(jitPlan.jvmArgs(), List.of()) : subject;
            live.add(
                    member,
                    OperationScale.of(subject, job),
                    strategy,
                    job,
                    () -> launcher.launch(launched, environment.compilerBlackholes(), context.console()));
        }
    }

    private Map<Integer, ForkData> read(List<LiveForks.Member> members, JitPlans.Drawn jitPlan) {
        CommonNoise noise = new CommonNoise(
                members.stream().map(member -> member.strategy.recording()).toList());
        List<double[]> factors = noise.factors();
        TreeMap<Integer, ForkData> forks = new TreeMap<>();
        for (int i = 0; i < members.size(); i++) {
            LiveForks.Member member = members.get(i);
            member.strategy.hint().ifPresent(hint -> hints.put(member.index, hint));
            ForkSamples samples = noise.forks().get(i);
            ForkData fork = ForkFigures.of(
                    samples,
                    member.scale,
                    member.lastSecondaries,
                    factors.isEmpty() ? new double[0] : factors.get(i),
                    settings.get(Options.KEEP_SAMPLES));
            fork = settings.has(Options.MAIN) ? fork.withoutAllocation() : fork;
            forks.put(
                    member.index,
                    matched ? fork.compiledBy(new JitPlan(jitPlan.jvmArgs(), samples.warmupCalls())) : fork);
        }

        return forks;
    }

    static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}

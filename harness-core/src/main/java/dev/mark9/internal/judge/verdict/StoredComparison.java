package dev.mark9.internal.judge.verdict;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares runs that were measured apart. Nothing cancels between them, so it asks for more before a firm verdict. */
public final class StoredComparison {
    private static final int MIN_FORKS = 3;
    /** With fewer forks than this, a level at which some launches settle may have gone unseen. */
    private static final int ENOUGH_FORKS = 4;

    private static final double FEW_FORKS_ALLOWANCE = 1.15;
    /** Forks of one run share the machine's state of the moment, so their spread understates that between runs. */
    private static final double BETWEEN_RUNS_ALLOWANCE = 1.01;

    private final RunData older;
    private final RunData newer;
    private final Settings settings;

    public StoredComparison(RunData older, RunData newer, Settings settings) {
        this.older = older;
        this.newer = newer;
        this.settings = settings;
    }

    /**
     * The comparison of the cases that pass a filter.
     *
     * @throws BadInput if the runs have no such case in common
     */
    public RunData compare(RunInfo info, Predicate<String> filter) {
        checkTimed(older);
        checkTimed(newer);
        if (Stream.of(older, newer).anyMatch(run -> run.unchanged().anyMatch(each -> filter.test(each.benchmark())))) {
            throw new BadInput(
                    "One of the results is a comparison that left its unchanged cases unmeasured, so it has no figures for them. Make it with run, or with --measure-all.");
        }
        Map<CaseId, CaseData> before = byKey(older, filter);
        Map<CaseId, CaseData> after = byKey(newer, filter);
        int common = (int) after.keySet().stream().filter(before::containsKey).count();
        if (common == 0) {
            throw new BadInput("The two results have no case in common, so there is nothing to compare.");
        } else if (settings.has(Options.PERCENTILE)
                && after.values().stream().noneMatch(each -> each.mode().is(Mode.LATENCY))) {
            throw new BadInput(
                    "--percentile needs a case in the latency mode, and these results have none. Measure them with --mode latency.");
        }
        List<CaseData> results = new ArrayList<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>();
        after.forEach((key, rival) -> {
            CaseData baseline = before.remove(key);
            if (baseline != null) {
                results.add(asOld(baseline));
            }
            results.add(asNew(rival));
            if (baseline != null && baseline.ok() && rival.ok()) {
                comparisons.addAll(SecondaryComparisons.with(
                        compare(baseline, rival, common),
                        baseline,
                        rival,
                        settings,
                        secondaries(baseline, rival, common)));
            } else {
                unmatched.add(new Unmatched(
                        rival.benchmark(),
                        rival.params(),
                        baseline == null ? Unmatched.Reason.ADDED : Unmatched.Reason.FAILED));
            }
        });
        before.values()
                .forEach(gone ->
                        unmatched.add(new Unmatched(gone.benchmark(), gone.params(), Unmatched.Reason.REMOVED)));
        List<Environment> environments = Stream.concat(older.environments().stream(), newer.environments().stream())
                .toList();
        return new RunData(
                RunData.FORMAT_VERSION,
                info.between(
                        older.run().commit(),
                        settings.has(Options.COMMIT) ? "" : newer.run().commit(),
                        newer.run().uncommitted()),
                older.complete() && newer.complete(),
                older.environment(),
                environments,
                settings.describe(Command.COMPARE),
                results,
                comparisons,
                unmatched,
                List.of(),
                Coverage.NONE,
                List.of());
    }

    /**
     * Makes sure that a run has times.
     *
     * @throws BadInput if not
     */
    public static void checkTimed(RunData run) {
        if (!run.isTimed()) {
            throw new BadInput("One of the results has counts and no times. Give --work-only to judge by the counts.");
        }
    }

    /** Compares one case of the older run with one of the newer. */
    public ComparisonData compare(CaseData baseline, CaseData rival, int tableSize) {
        int forks = Math.min(baseline.forks().size(), rival.forks().size());
        boolean inCycles = inCycles(baseline, rival);
        Interval ratio = inCycles
                ? apart(baseline, rival, cycles(baseline), cycles(rival), tableSize)
                : ratio(baseline, rival, baseline.forkFigures(), rival.forkFigures(), tableSize);
        return judge(rival.id(), baseline, rival, ratio)
                .of(asOld(baseline), asNew(rival))
                .inCycles(inCycles)
                .withAllocation(Allocations.compare(
                        baseline,
                        rival,
                        settings,
                        forks >= MIN_FORKS && !older.smoke() && !newer.smoke(),
                        ComparisonTable.falseAlarms(settings) / tableSize,
                        settings.alpha()));
    }

    private Judgement judge(CaseId id, CaseData baseline, CaseData rival, Interval ratio) {
        return new Judgement(
                ratio,
                launches(baseline, rival).threshold(new Thresholds(settings).of(id)),
                0,
                objection(
                        baseline,
                        rival,
                        Math.min(baseline.usedForks().size(), rival.usedForks().size())),
                null,
                null,
                null);
    }

    private SecondaryComparisons.Method secondaries(CaseData baseline, CaseData rival, int tableSize) {
        return new SecondaryComparisons.Method() {
            @Override
            public ForkChoice choice(CaseData result) {
                return result.choice();
            }

            @Override
            public Interval counter(double[] before, double[] after) {
                return ratio(baseline, rival, before, after, tableSize);
            }

            @Override
            public Judgement member(CaseId id, double[] before, double[] after, int members) {
                return judge(id, baseline, rival, ratio(baseline, rival, before, after, tableSize * members));
            }
        };
    }

    /** The ratio of figures from the forks of two cases, allowing for what may have differed between their runs. */
    private Interval ratio(CaseData baseline, CaseData rival, double[] before, double[] after, int tableSize) {
        Interval ratio = apart(baseline, rival, before, after, tableSize);
        // If the processor's clock differed, any part of that difference may be in the ratio.
        double pace = sameProbe(baseline, rival) ? ClockSpeed.slowdown(baseline, rival) : 1;
        return new Interval(ratio.value(), ratio.low() / Math.max(1, pace), ratio.high() / Math.min(1, pace));
    }

    private Interval apart(CaseData baseline, CaseData rival, double[] before, double[] after, int tableSize) {
        boolean few =
                Math.min(before.length, after.length) < ENOUGH_FORKS && launches(baseline, rival) != Launches.ONE_JVM;
        double drift = Math.max(drift(baseline), drift(rival));
        double alpha = settings.alpha() / tableSize;
        return Ratios.unpaired(before, after, alpha)
                .widen(Math.max(
                        few ? FEW_FORKS_ALLOWANCE : BETWEEN_RUNS_ALLOWANCE,
                        Math.exp(Stats.z(alpha) * Math.sqrt(2) * drift)));
    }

    /** It is worked out from the forks, since the figure in an older file may come from other runs. */
    private static double drift(CaseData result) {
        return CaseNoise.expectedDrift(result.forks());
    }

    /** Whether the two are better compared in cycles, which leaves a change of clock speed out of the ratio. */
    private boolean inCycles(CaseData baseline, CaseData rival) {
        return sameProbe(baseline, rival) && ClockSpeed.isFollowed(baseline, rival);
    }

    private static double[] cycles(CaseData result) {
        return ClockSpeed.cycles(result.forkFigures(), result.forks(), result.choice())
                .orElseThrow();
    }

    private Launches launches(CaseData baseline, CaseData rival) {
        return older.environmentOf(baseline).inProcess()
                        || newer.environmentOf(rival).inProcess()
                ? Launches.ONE_JVM
                : Launches.NATURAL;
    }

    private String objection(CaseData baseline, CaseData rival, int forks) {
        if (older.smoke() || newer.smoke()) {
            return Judgement.SMOKE;
        } else if (!older.method().equals(newer.method())) {
            return "the runs used different methods (" + older.method() + " and " + newer.method() + ")";
        } else if (differIn(Options.AWAIT) || differIn(Options.VIRTUAL_THREADS)) {
            return "only one of the runs had "
                    + (differIn(Options.AWAIT) ? Options.AWAIT : Options.VIRTUAL_THREADS).flag();
        } else if (Stream.of(older, newer).anyMatch(run -> run.setting("source").equals("csv"))) {
            return "JMH's CSV does not say how its forks differed; give JMH's JSON for a verdict";
        } else if (forks < MIN_FORKS) {
            return "only " + Units.count(forks, "fork") + " on one side; a verdict needs " + MIN_FORKS + ", and "
                    + ENOUGH_FORKS + " are better";
        }
        String noise = new CaseNoise(baseline).objection(new CaseNoise(rival), sameProbe(baseline, rival));
        return noise.isEmpty() ? "" : noise + "; compare the jars instead";
    }

    private boolean differIn(Option<Boolean> flag) {
        return older.setting(flag.camelName()).equals("true")
                != newer.setting(flag.camelName()).equals("true");
    }

    /** Other JVMs and processors give the probe other values. */
    private boolean sameProbe(CaseData baseline, CaseData rival) {
        Environment first = older.environmentOf(baseline);
        Environment second = newer.environmentOf(rival);
        return first.machine().cpu().equals(second.machine().cpu())
                && first.jvm().javaVersion().equals(second.jvm().javaVersion())
                && first.jvm().jvmArgs().equals(second.jvm().jvmArgs());
    }

    private static CaseData asOld(CaseData result) {
        return result.moved("old", result.environment());
    }

    private CaseData asNew(CaseData result) {
        return result.moved("new", older.environments().size() + result.environment());
    }

    /** A comparison's file stands for its new side. A matrix has each case once for each JVM, matched by label. */
    static Map<CaseId, CaseData> byKey(RunData run, Predicate<String> filter) {
        Map<CaseId, CaseData> cases = run.current();
        cases.keySet().removeIf(id -> !filter.test(id.benchmark()));
        return cases;
    }
}

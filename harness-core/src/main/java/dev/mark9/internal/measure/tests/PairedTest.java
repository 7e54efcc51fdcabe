package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.fork.platform.Way;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.TestChoice;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A test that the change touches, and what is known of it on the two sides. */
public final class PairedTest {

    /** The ratio that one run of each side can show by chance. */
    private static final double ONE_RUN = 1.5;

    /** A test's counts repeat if they vary by less than this share of its change. */
    private static final double STEADY = 0.1;

    /** What it is called in results. */
    public final String label;

    /** Its first run on the new side. */
    final TestCounts first;

    final SuiteComparison suite;

    /** The part of its work that each subject has. */
    Map<Integer, Double> shares;

    /** The same in its first run, which owes nothing to any timing. */
    final Map<Integer, Double> firstShares;

    /** Each side's rounds that count; empty if it could not be counted. */
    List<List<TestCounts>> counts = List.of();

    @Nullable
    TestChange change;

    /** Why its counts cannot be compared, as a clause; empty if they can. */
    String whyNot = "";

    /** How it has failed on the new side alone, or has been given up. */
    @Nullable
    Failure broken;

    /** How many times its old work a test has had on the new side, at least, when it was cut short there. */
    double outrun = 1;

    /** Null until it has been found out, and if it cannot be timed. */
    @Nullable
    Timing timing;

    /** The bytecodes of one call, as it is timed. */
    double callCost;

    @Nullable
    Double screened;

    /** Null unless it stands for the cold start of a test. */
    Effects.@Nullable Start startup;

    /** Whether it has been made ready for timing, or that has been tried. */
    boolean tried;

    PairedTest(String label, TestCounts first, Map<Integer, Double> shares, SuiteComparison suite) {
        this.label = label;
        this.first = first;
        this.shares = shares;
        firstShares = Map.copyOf(shares);
        this.suite = suite;
    }

    public Optional<TestChange> change() {
        return Optional.ofNullable(change);
    }

    public boolean canBeTimed() {
        return timing != null;
    }

    /** The bytecodes of the dearer side's run through the engine. */
    double cost() {
        return counts.stream().mapToDouble(rounds -> rounds.get(0).cost()).max().orElse(Double.POSITIVE_INFINITY);
    }

    /** The ratio that its counts suggest. */
    private double growth() {
        return startup != null
                ? startup.ratio()
                : change != null ? change.effortRatio() : broken != null ? Math.max(ONE_RUN, outrun) : 1;
    }

    /** As something to screen; empty if it has had its chance, or has failed. */
    public Optional<TestChoice.Candidate> candidate() {
        return Optional.of(new TestChoice.Candidate(label, shares, growth(), cost()))
                .filter(any -> change != null && !tried);
    }

    public TestChoice.Timeable timeable() {
        return new TestChoice.Timeable(
                label,
                shares,
                TestChoice.suspicion(
                        growth(),
                        change == null && screened != null && screened < ONE_RUN
                                ? Double.valueOf(Math.min(1, screened))
                                : screened),
                startup == null && timing != null && timing.way().needsFreshJvm());
    }

    /** Takes one count of each side, which can show that they are the same, since noise would not make them so. */
    void countedOnce(TestCounts older, TestCounts newer) {
        counts = List.of(List.of(older), List.of(newer));
        WorkChange rough = judge(false, "");
        change = new TestChange(
                label,
                rough.seemsMore() || rough.ratio() < 1 / (1 + rough.threshold()) ? judge(true, "") : rough.asSame(),
                false);
    }

    /** The case of its cold start, from each side's count of it alone and with its initialisers. */
    PairedTest atStartup(List<TestCounts> alone, Effects.Start grown) {
        PairedTest cold = new PairedTest(label + Labels.STARTUP, first, suite.shares(alone.get(1)), suite);
        cold.counts = alone.stream().map(side -> List.of(side, side)).toList();
        cold.change = new TestChange(cold.label, cold.judge(true, ""), true);
        cold.timing = new Timing(Way.STARTUP, Timing.of(Way.STARTUP, alone).methods(), Set.of());
        cold.startup = grown;
        cold.tried = true;
        return cold;
    }

    /** Takes what repeating it has shown. */
    void repeated(Repeats.Repeated again) {
        if (again.counts().isEmpty()) {
            change = new TestChange(
                    label,
                    Objects.requireNonNull(change).work().withoutVerdict("it did not pass when it was repeated"),
                    true);
            return;
        }
        counts = again.counts();
        shares = suite.shares(counts.get(1).get(0));
        callCost = again.cost();
        timing = Timing.of(
                again.way(), counts.stream().map(rounds -> rounds.get(0)).toList());
        List<Work> works = List.of(work(0, false), work(1, false));
        boolean steady = works.stream()
                .allMatch(side -> Collections.max(side.forks()) - Collections.min(side.forks())
                        <= STEADY
                                * Math.abs(
                                        works.get(1).bytecodes() - works.get(0).bytecodes()));
        change = new TestChange(label, judge(true, steady ? "" : WorkCriterion.UNSTEADY), true);
    }

    private WorkChange judge(boolean detailed, String objection) {
        return suite.criterion.judge(work(0, detailed), work(1, detailed), objection);
    }

    Work work(int side, boolean detailed) {
        return TestCounts.work(
                counts.get(side), detailed, suite.criterion.settings().alpha());
    }

    /** Its cases. The argument says whether they may be timed. */
    public ComparisonGroup group(boolean timed) {
        return suite.group(this, timed ? timing : null);
    }

    /** What has been found, for the group at some place in a plan. Only a detailed one says where the work goes. */
    public Event.Surveyed surveyed(int group, boolean detailed, double threshold) {
        CaseId id = new CaseId(label, Map.of(), "");
        TestCounts newer = counts.isEmpty() ? first : counts.get(1).get(0);
        Impact impact = (change == null
                        ? Impact.uncounted(id, "it is a test of the changed code", List.copyOf(shares.keySet()))
                        : suite.impact.seen(id, shares, newer.methodsRun()))
                .withAtStart(shares.keySet().stream()
                        .filter(suite.initialised::contains)
                        .toList())
                .withScreened(screened)
                .withGrowth(timing == null ? 0 : timeable().ratio() / (1 + threshold));
        return new Event.Surveyed(
                group,
                impact,
                change == null
                        ? Counted.not(id, whyNot, 0, broken == null ? null : new Counted.Failed(1, broken, false))
                        : new Counted(
                                        id,
                                        work(0, detailed).pruned(Work.KEPT),
                                        work(1, detailed).pruned(Work.KEPT),
                                        whyNot.isEmpty()
                                                ? change.work()
                                                : change.work().withoutVerdict(whyNot),
                                        whyNot,
                                        0,
                                        null)
                                .with(Effects.of(startup)));
    }
}

package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.bisect.Bisection;
import dev.mark9.internal.checkout.project.BuildFailed;
import dev.mark9.internal.checkout.project.Git;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Causes;
import dev.mark9.internal.output.report.Wording;
import dev.mark9.internal.output.store.BisectFile;
import dev.mark9.result.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Answers a bisection's questions by building commits and measuring them, and keeps each measurement for a later resumption. */
final class LiveCommits implements Bisection.Commits {
    /** A second try gets this many times the budget. */
    private static final int MORE_TIME = 3;

    private final CommitCases cases;
    private final Git git;
    private final Settings settings;
    private final Console console;
    private final BisectFile file;
    private final Map<String, List<ComparisonData>> measured = new HashMap<>();
    private final Map<String, Boolean> working = new HashMap<>();
    private Optional<CaseId> subject = Optional.empty();

    LiveCommits(CommitCases cases, Git git, Settings given, Console console, BisectFile file) {
        this.cases = cases;
        this.git = git;
        this.settings = given.without(Options.RESUME);
        this.console = console;
        this.file = file;
        if (given.get(Options.RESUME)) {
            file.read().ifPresent(steps -> measured.putAll(steps.comparisons()));
            console.say(
                    measured.isEmpty()
                            ? "There is no interrupted bisection of these commits with these options, so this one starts afresh."
                            : "Resuming after " + Units.count(measured.size(), "comparison") + ".");
        }
    }

    /** Asks only about this case from now on. */
    void follow(CaseId key) {
        subject = Optional.of(key);
    }

    @Override
    public boolean works(String commit) {
        return working.computeIfAbsent(commit, key -> {
            String fault = fault(commit);
            if (!fault.isEmpty()) {
                console.say("Skipping " + Labels.commit(commit) + ", because " + fault + ".");
            }
            return fault.isEmpty();
        });
    }

    private String fault(String commit) {
        try {
            cases.build(commit);
        } catch (BuildFailed e) {
            return "it does not build";
        }
        return cases.fault(commit, subject.orElseThrow());
    }

    @Override
    public boolean unchanged(String older, String newer) {
        boolean unchanged = cases.isUnchanged(older, newer, subject.orElseThrow());
        if (unchanged) {
            console.say(range(older, newer) + ": unchanged");
        }
        return unchanged;
    }

    @Override
    public Bisection.Change compare(String older, String newer, double threshold, int attempt) {
        return change(measure(older, newer, threshold, attempt).get(0));
    }

    static String words(Interval ratio) {
        return ratio.equals(ComparisonData.TIMED_OUT) ? "it runs longer than --timeout" : Wording.ratio(ratio);
    }

    /** What the search goes by. Under {@code --work-only}, more work takes the place of more time. */
    static Bisection.Change change(ComparisonData comparison) {
        return new Bisection.Change(
                comparison.untimedWork().map(WorkChange::interval).orElse(comparison.ratio()), comparison.standing());
    }

    /** The comparisons of whole cases, the slowest first. Only a commit and its parent, or two that stand for those, are profiled. */
    List<ComparisonData> measure(String older, String newer, double threshold, int attempt) {
        String question = String.join(
                " ",
                older,
                newer,
                Units.fixed(100 * threshold, 4),
                Integer.toString(attempt),
                subject.map(CaseId::toString).orElse(""));
        if (!measured.containsKey(question)) {
            Settings own = settings.get(Options.WORK_ONLY)
                    ? settings.with(Options.WORK_THRESHOLD, percent(threshold))
                    : forTiming(threshold, attempt);
            if (!git.parents(newer).contains(older)) {
                own = own.with(Options.EXPLAIN, "none");
            }
            RunData run = cases.compare(
                    older,
                    newer,
                    subject,
                    own,
                    RunInfoFactory.of(Command.COMPARE, List.of(), own).between(older, newer, false));
            // Among tests, the one that shows the first finding comes first.
            String best = run.findings().stream()
                    .filter(Finding::more)
                    .map(Finding::benchmark)
                    .findFirst()
                    .orElse("");
            List<ComparisonData> found = run.comparisons().stream()
                    .filter(each -> !each.params().containsKey(ModeData.MEMBER_PARAM))
                    .sorted(Comparator.comparing((ComparisonData each) -> each.standing() != Verdict.SLOWER)
                            .thenComparing(each -> !each.benchmark().equals(best))
                            .thenComparingDouble(each -> -change(each).ratio().value()))
                    .toList();
            if (found.isEmpty()) {
                found = run.results().stream()
                        .filter(result -> result.variant().equals("new") && CommitCases.timedOut(result))
                        .filter(result -> run.results().stream()
                                .noneMatch(
                                        other -> other.id().equals(result.id().on("old")) && !other.ok()))
                        .map(result -> ComparisonData.ofTimedOut(result.id(), threshold))
                        .toList();
            }
            if (found.isEmpty()) {
                throw new BadInput("No case runs on both " + Labels.commit(older) + " and " + Labels.commit(newer)
                        + ". "
                        + run.results().stream()
                                .filter(result -> !result.ok())
                                .map(result -> result.label() + " failed: "
                                        + Objects.requireNonNull(result.failure())
                                                .cause())
                                .findFirst()
                                .orElse("The benchmark uses code that the older lacks; choose a later GOOD."));
            }
            measured.put(question, found);
            file.write(new BisectFile.Steps(measured));
        }
        List<ComparisonData> answer = Objects.requireNonNull(measured.get(question));
        console.say(range(older, newer) + ": "
                + (answer.get(0).isUnchanged()
                        ? "unchanged"
                        : words(change(answer.get(0)).ratio())));
        return answer;
    }

    private Settings forTiming(double threshold, int attempt) {
        Settings own = settings.inCompare().with(Options.THRESHOLD, percent(threshold));
        own = own.with(
                Options.MAX_TIME,
                own.get(Options.MAX_TIME)
                                .multipliedBy(attempt == 1 ? 1 : MORE_TIME)
                                .toMillis() + "ms");
        return attempt > 1 && own.find(Options.FORKS).orElse(0) > 0
                ? own.with(Options.FORKS, Integer.toString(Math.min(1000, own.get(Options.FORKS) * MORE_TIME)))
                : own;
    }

    private static String percent(double share) {
        return Units.fixed(Math.min(100 * share, 10_000), 4);
    }

    /** What counts and profiles said of the step from one commit to another, if it had any. */
    Optional<ComparisonData> explained(String older, String newer) {
        return measured.entrySet().stream()
                .filter(each -> each.getKey().startsWith(older + " " + newer))
                .flatMap(each -> each.getValue().stream())
                .filter(each -> !Causes.of(each).isEmpty()
                        && subject.equals(Optional.of(each.id().on(""))))
                .findFirst();
    }

    @Override
    public List<String> merged(String commit, String parent) {
        List<String> others = git.parents(commit).stream()
                .filter(each -> !each.equals(parent))
                .toList();
        return others.size() == 1
                ? git.commonAncestor(parent, others.get(0))
                        .map(start -> git.ancestryPath(start, others.get(0)))
                        .orElse(List.of())
                : List.of();
    }

    private static String range(String older, String newer) {
        return Labels.commit(older) + ".." + Labels.commit(newer);
    }
}

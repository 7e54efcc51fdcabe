package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.bisect.Bisection;
import dev.mark9.internal.checkout.project.BuildFailed;
import dev.mark9.internal.checkout.project.Builds;
import dev.mark9.internal.checkout.project.Git;
import dev.mark9.internal.checkout.project.Project;
import dev.mark9.internal.commands.app.Outputs;
import dev.mark9.internal.commands.app.PlanValidator;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Causes;
import dev.mark9.internal.output.store.BisectFile;
import dev.mark9.internal.output.store.CacheFolder;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Confirms that one commit is slower than another, finds where that began, and says so. */
record BisectCommand(Builds builds, Settings settings, Console console, Outputs outputs) {
    Outcome run(String goodRef, String badRef) {
        Git git = builds.git();
        String good = git.commit(goodRef);
        String bad = git.commit(badRef);
        if (good.equals(bad)) {
            throw new BadInput(goodRef + " and " + badRef
                    + " are the same commit. Give a fast commit, and then a later, slow one.");
        } else if (!git.mergeBase(goodRef, badRef).equals(good)) {
            throw new BadInput(goodRef + " is not an ancestor of " + badRef + ". Give the older, faster commit first.");
        } else if (settings.isSmoke()) {
            throw new BadInput("bisect cannot use --preset smoke, which measures nothing.");
        } else if (settings.has(Options.WORK_THRESHOLD) && !settings.get(Options.WORK_ONLY)) {
            throw new BadInput("bisect follows either the time or the work, so --work-threshold needs --work-only.");
        }
        PlanValidator.checkCounting(settings.without(Options.RESUME), console);
        // A filter that matches nothing is refused before any commit is built.
        Settings each = settings.without(Options.RESUME);
        CommitCases cases = settings.get(Options.TESTS)
                ? new CommitTests(builds, each, console)
                : new CommitBenchmarks(new Project(builds, each), each, console);
        BisectFile file = new BisectFile(CacheFolder.entry("bisect-"
                + CacheFolder.nameFor(List.of(
                        good, bad, settings.without(Options.RESUME).arguments().toString(), cases.checksum()))
                + ".json"));
        LiveCommits commits = new LiveCommits(cases, git, settings, console, file);
        for (String end : List.of(good, bad)) {
            try {
                cases.build(end);
            } catch (BuildFailed e) {
                throw new BadInput(
                        (end.equals(good) ? goodRef : badRef) + " does not build: " + e.getMessage()
                                + "\nChoose a commit near it that does.",
                        e);
            }
        }
        Outcome outcome = search(commits, git.ancestryPath(good, bad));
        file.delete();
        return outcome;
    }

    private Outcome search(LiveCommits commits, List<String> line) {
        String good = line.get(0);
        String bad = line.get(line.size() - 1);
        boolean untimed = settings.get(Options.WORK_ONLY);
        double threshold = untimed ? new WorkCriterion(settings).threshold() : settings.get(Options.THRESHOLD);
        ComparisonData whole = commits.measure(good, bad, threshold, 1).get(0);
        commits.follow(whole.id().on(""));
        for (int attempt = 2; attempt <= Bisection.TRIES && whole.standing() == Verdict.INCONCLUSIVE; attempt++) {
            whole = commits.measure(good, bad, threshold, attempt).get(0);
        }
        Interval ratio = LiveCommits.change(whole).ratio();
        String ends = " at " + Labels.commit(bad) + " than at " + Labels.commit(good) + ": "
                + (whole.isUnchanged() ? "it runs the same code" : LiveCommits.words(ratio)) + ".";
        if (whole.standing() == Verdict.INCONCLUSIVE) {
            return new Outcome(
                    Outcome.FAILED,
                    List.of(whole.label()
                            + (untimed
                                    ? " does not clearly do more work" + ends + " Its counts do not repeat."
                                    : " is not clearly slower" + ends + " Raise --max-time to measure for longer.")));
        } else if (whole.standing() != Verdict.SLOWER) {
            return new Outcome(
                    Outcome.BAD_INPUT,
                    List.of(whole.label() + (untimed ? " does no more work" : " is no slower") + ends
                            + " There is nothing to bisect; check the commits and --include."));
        }
        Bisection.Finding finding = new Bisection(commits, threshold).search(line, ratio);
        List<String> lines =
                new ArrayList<>(List.of(whole.label() + (untimed ? " does more work" : " is slower") + ends));
        if (finding.spread()) {
            lines.add("The slowdown is spread over several commits; no one holds most of it.");
        }
        for (Bisection.Culprit culprit : finding.culprits()) {
            lines.add(Labels.commit(culprit.commit()) + " against "
                    + (culprit.skipped().isEmpty() ? "its parent" : Labels.commit(culprit.parent())) + ": "
                    + LiveCommits.words(culprit.change().ratio()) + ", "
                    + (untimed && culprit.isConfirmed()
                            ? "more work"
                            : Parsers.spell(culprit.change().verdict())) + ".");
            commits.explained(culprit.parent(), culprit.commit())
                    .ifPresent(each -> Causes.of(each).forEach(cause -> lines.add("    " + cause)));
            if (!culprit.skipped().isEmpty()) {
                lines.add("    It could also be a commit between them that had to be skipped: "
                        + culprit.skipped().stream().map(Labels::commit).collect(Collectors.joining(", ")) + ".");
            }
        }
        Optional<Bisection.Culprit> first = finding.culprits().stream()
                .filter(Bisection.Culprit::isConfirmed)
                .findFirst();
        lines.add(first.map(culprit -> (untimed ? "First commit with more work: " : "First slow commit: ")
                        + culprit.commit() + " " + builds.git().subject(culprit.commit()))
                .orElse(
                        finding.spread()
                                ? "No one commit is slower than its parent by more than the threshold."
                                : "No commit was confirmed."));
        outputs.print(writer -> writer.write(
                lines.stream().map(each -> Labels.visible(each) + "\n").collect(Collectors.joining())));
        return first.isPresent()
                ? Outcome.OK
                : new Outcome(
                        Outcome.FAILED,
                        List.of("no commit was confirmed against its parent; "
                                + (finding.spread() ? "lower --threshold, and raise" : "raise") + " --max-time"));
    }
}

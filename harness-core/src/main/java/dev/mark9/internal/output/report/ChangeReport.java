package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.Standing;
import dev.mark9.internal.judge.verdict.SubjectOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a comparison says of the change itself: what ran it, what is unjudged, what was accepted and what was left out. */
final class ChangeReport {
    private final RunData run;
    private final Change change;
    private final Ruling ruling;

    ChangeReport(RunData run) {
        this.run = run;
        change = run.coverage().change();
        ruling = new Ruling(run, run.gateSettings());
    }

    /** The sentences of the headline. */
    List<String> summary() {
        int changed = run.coverage().changedMethods().size();
        List<String> notRun = run.coverage().notRun();
        List<String> unjudged = ruling.subjects(SubjectOutcome.Unjudged.class).stream()
                .map(ChangeReport::name)
                .distinct()
                .toList();
        boolean unseen = !notRun.isEmpty()
                && run.comparisons().stream()
                        .anyMatch(each -> !each.details().notCounted().isEmpty());
        Set<String> early = change.workloads().stream()
                .flatMap(each -> each.atStart().stream())
                .map(subject -> name(change.subjects().get(subject)))
                .collect(Collectors.toSet());
        List<String> missed = Stream.of(
                        run.coverage().unusedModules().stream().map(module -> "the module " + module),
                        notRun.stream().map(Labels::brief).filter(name -> !unjudged.contains(name)),
                        ruling.subjects(SubjectOutcome.RunByNothing.class).stream()
                                .filter(each -> each.needsWorkload() && !each.isMethod())
                                .map(Subject::name))
                .flatMap(names -> names)
                .toList();
        String cases = (run.ofTests() ? "tests" : "benchmarks") + (unseen ? " were seen to run " : " ran ");
        List<String> sentences = new ArrayList<>();
        if (changed > 0) {
            int seen = changed - notRun.size();
            sentences.add("The " + cases
                    + (changed == 1
                            ? seen == 1 ? "the changed method." : "no changed method."
                            : (seen == changed ? "all " : (seen == 0 ? "none" : seen) + " of the ") + changed
                                    + " changed methods."));
        }
        List<String> dependencies = IntStream.range(0, change.subjects().size())
                .filter(subject -> change.subjects().get(subject).kind() == Subject.Kind.DEPENDENCY
                        && change.methodsRun(subject) > 0)
                .mapToObj(subject ->
                        change.subjects().get(subject).name() + " (" + cases + change.methodsRun(subject) + " of its "
                                + Units.count(change.subjects().get(subject).methods(), "changed method") + ")")
                .toList();
        addList(sentences, "Updated: ", dependencies);
        addList(sentences, "Unjudged: ", unjudged);
        addList(
                sentences,
                "Run only at start-up: ",
                missed.stream().filter(early::contains).toList());
        addList(
                sentences,
                unseen ? "Perhaps not run, as not every case was counted: " : "Not run: ",
                missed.stream().filter(name -> !early.contains(name)).toList());
        return sentences;
    }

    private static String name(Subject subject) {
        return subject.isMethod() ? Labels.brief(subject.name()) : subject.name();
    }

    private static void addList(List<String> sentences, String title, List<String> names) {
        if (!names.isEmpty()) {
            sentences.add(title + Differences.some(names) + ".");
        }
    }

    /** The lines that follow the headline. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(run.coverage().notices());
        ruling.cases(Standing.Accepted.class).forEach(each -> notes.add("Accepted: " + each.reason() + "."));
        run.grown().stream()
                .filter(any -> !run.ofTests())
                .map(GrowthReport::sentence)
                .forEach(notes::add);
        List<Subject> slower = ruling.subjects(SubjectOutcome.Slower.class);
        for (Subject subject : change.subjects()) {
            Subject.Outgrown outgrown = subject.outgrown();
            if (outgrown != null && (outgrown.isInterpreted() || slower.contains(subject))) {
                notes.add(name(subject) + " " + outgrown.describe());
            }
        }
        UnaryOperator<String> names = Labels.shortest(change.leftOut().stream().map(Change.LeftOut::benchmark));
        if (!change.leftOut().isEmpty()) {
            notes.add("There was no time for "
                    + Units.count(
                            change.leftOut().stream()
                                    .mapToInt(Change.LeftOut::cases)
                                    .sum(),
                            "case") + " that could reach the change, of "
                    + Differences.some(change.leftOut().stream()
                            .sorted(Comparator.comparingInt(each -> -each.cases()))
                            .map(each -> names.apply(each.benchmark()))
                            .toList())
                    + ". "
                    + change.leftOut().stream()
                            .mapToInt(Change.LeftOut::counted)
                            .sum() + " of those were counted, and not timed. A longer --time-limit takes in more.");
        }
        Set<CaseId> shown =
                run.comparisons().stream().map(each -> each.id().on("")).collect(Collectors.toSet());
        addList(
                notes,
                "Not timed, although their counts have grown: ",
                change.workloads().stream()
                        .filter(each -> !run.ofTests() && each.growth() > 1 && !shown.contains(each.id()))
                        .sorted(Comparator.comparingDouble(each -> -each.growth()))
                        .map(each -> Labels.of(
                                names.apply(each.id().benchmark()), each.id().params(), ""))
                        .toList());
        return notes;
    }

    /** What fails the gate without being a regression, in so many sentences at most. */
    List<String> doubts(int most) {
        List<String> all = Stream.concat(
                        ruling.faults().stream(),
                        ruling.outcome().status() == Outcome.FAILED ? ruling.doubts().stream() : Stream.empty())
                .toList();
        return Stream.concat(
                        all.stream().limit(most).map(reason -> "Not judged: " + reason + "."),
                        Stream.of("--verbose lists " + (all.size() - most) + " more.")
                                .filter(any -> all.size() > most))
                .toList();
    }
}

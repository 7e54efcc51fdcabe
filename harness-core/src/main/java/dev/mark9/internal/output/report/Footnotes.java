package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Numbers remarks in the order they first come up. Cases that raise the same one share its number. */
final class Footnotes {
    private static final int MAX_NAMED = 3;
    private static final double NOTABLE_SHIFT = 0.01;

    private final Map<List<String>, Integer> numbers = new LinkedHashMap<>();
    /** What the machine is to blame for is said once for the table, with the cases that it touched. */
    private final Map<List<String>, Set<String>> ofMachine = new LinkedHashMap<>();

    /** The most by which a case's figure was moved, to stand for the clock's top speed. */
    private double clockShift;

    private final boolean verbose;

    /** The texts that each kind of warning has had. */
    private final Map<String, Set<String>> worded = new HashMap<>();

    Footnotes(boolean verbose) {
        this.verbose = verbose;
    }

    /** The marks for the sides of a comparison's case. Of two warnings of one kind, the new side's stands for both. */
    List<Integer> ofSides(List<CaseData> sides) {
        List<Integer> marks = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            Set<String> later = sides.stream()
                    .skip(i + 1L)
                    .flatMap(side -> side.warnings().stream())
                    .map(WarningData::id)
                    .collect(Collectors.toSet());
            marks.addAll(of(
                    sides.get(i),
                    sides.get(i).warnings().stream()
                            .filter(note ->
                                    !later.contains(note.id()) || note.id().equals(WarningId.ENVIRONMENT.id()))
                            .map(Footnotes::inComparison)
                            .toList()));
        }
        return marks;
    }

    /** A comparison's times include the collector's pauses, so it has no other figure to point to. */
    private static WarningData inComparison(WarningData note) {
        return !note.id().equals(WarningId.GC_HEAVY.id())
                ? note
                : new WarningData(
                        note.id(),
                        note.message().replaceFirst(", and .*", "."),
                        "That depends on the heap's size and the collector; set those as in production.",
                        note.evidence());
    }

    /** The marks for a case's warnings, and for causes that its figures keep. */
    List<Integer> of(CaseData result) {
        return of(result, result.warnings());
    }

    private List<Integer> of(CaseData result, List<WarningData> warnings) {
        List<Integer> marks = new ArrayList<>();
        for (WarningData note : warnings) {
            Set<String> texts = worded.computeIfAbsent(note.id(), id -> new HashSet<>());
            if (verbose || texts.size() < MAX_NAMED) {
                texts.add(note.message());
            }
            String remark = note.id() + ": "
                    + (texts.contains(note.message())
                            ? note.message()
                            : "the like, with other figures, which --verbose gives.");
            if (note.evidence().containsKey(WarningData.BUSY_SHARE)) {
                ofMachine
                        .computeIfAbsent(List.of(remark, note.remedy()), key -> new LinkedHashSet<>())
                        .add(Labels.of(Labels.method(result.benchmark()), result.params(), ""));
            } else {
                marks.add(add(remark, note.remedy()));
            }
        }
        result.work().stream()
                .flatMap(work -> work.leftOut().stream())
                .filter(what -> result.figures().timeNs() == null)
                .forEach(what -> marks.add(add("The counts leave out " + what + ".", "")));
        List<String> kept = result.counts().kept().stream()
                .filter(cause -> !cause.equals(Taint.PREEMPTED.id()))
                .toList();
        if (!kept.isEmpty()) {
            marks.add(add(
                    "kept: nearly every sample met " + String.join(" and ", kept)
                            + ", so that is counted as the benchmark's own cost.",
                    ""));
        }
        result.used().stream()
                .mapToDouble(result.choice()::scale)
                .average()
                .ifPresent(scale -> clockShift = Math.max(clockShift, Math.abs(scale - 1)));
        CaseNoise noise = new CaseNoise(result);
        if (noise.isBlind()) {
            marks.add(add(
                    "unobserved: this system gives no signal for " + String.join(" or ", noise.unobserved())
                            + ", so other programs' work may be in the figure.",
                    ""));
        }
        return marks;
    }

    /** The marks for stored runs that were compared in cycles, forks that did not take turns, and a pair that was left out. */
    List<Integer> ofMethod(ComparisonData comparison) {
        List<Integer> marks = new ArrayList<>();
        if (comparison.details().inCycles()) {
            marks.add(add("Compared in processor cycles, because its time follows the clock's speed.", ""));
        }
        if (!comparison.oneAtATime().isEmpty()) {
            marks.add(add("The forks ran one at a time, because " + comparison.oneAtATime() + ".", ""));
        }
        WorkChange work = comparison.details().work();
        if (!comparison.details().notCounted().isEmpty()) {
            marks.add(add(
                    "Its work was not counted, because " + comparison.details().notCounted() + ".", ""));
        } else if (work != null && !work.reason().isEmpty()) {
            marks.add(add("No verdict on its work: " + work.reason() + ".", ""));
        }
        Double wild = comparison.details().wildRatio();
        if (wild != null) {
            marks.add(add("One pair read " + Units.change(wild) + ", far from all the others, and was left out.", ""));
        }
        return marks;
    }

    int add(String remark, String remedy) {
        return numbers.computeIfAbsent(List.of(remark, remedy), key -> numbers.size() + 1);
    }

    static String marks(Collection<Integer> numbers) {
        return numbers.isEmpty()
                ? ""
                : numbers.stream().distinct().sorted().map(String::valueOf).collect(Collectors.joining(",", " [", "]"));
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        Set<String> remedies = new HashSet<>(Set.of(""));
        numbers.forEach((text, number) -> {
            lines.add("[" + number + "] " + text.get(0));
            if (remedies.add(text.get(1))) {
                lines.add("    " + text.get(1));
            }
        });
        ofMachine.forEach((text, cases) -> {
            lines.add(text.get(0));
            lines.add("    This is the machine's doing, in "
                    + (cases.size() > MAX_NAMED ? cases.size() + " cases" : String.join(", ", cases)) + ". "
                    + text.get(1));
        });
        if (verbose && clockShift > NOTABLE_SHIFT) {
            lines.add("The processor's clock varied. The times are for its top speed, which moves them by up to "
                    + Units.percent(clockShift) + "; raw is as measured.");
        }
        return lines;
    }
}

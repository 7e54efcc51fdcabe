package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.fork.grow.GrowProtocol;
import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import dev.mark9.internal.judge.growth.Climb;
import dev.mark9.internal.judge.growth.Curve;
import dev.mark9.internal.judge.growth.Timings;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times a shape that the counts speak against, in fresh JVMs that do not count, and makes a finding of it if the clock agrees. */
final class Confirmed {
    /** Sizes double until the new side takes this long, or the input is as large as users are likely to meet. */
    private static final double ENOUGH_NANOS = 5e8;

    /** If it takes less than this even there, they go on to ten times that. A time that stays below it is no harm. */
    private static final double HARM_NANOS = 2e7;

    /** The sizes that a finding shows. */
    private static final int SHOWN = 8;

    private final List<TestSide> sides;
    private final GrowForks counting;
    private final Climb.Found found;
    private final Shape shape;

    /** A side's answer. */
    private record Time(Replay.End end, double nanos, List<String> frame) {
        /** A replay that has broken off has no time to compare. */
        double whole() {
            return end == Replay.End.DONE ? nanos : Double.POSITIVE_INFINITY;
        }
    }

    private Confirmed(List<TestSide> sides, GrowForks counting, Climb.Found found) {
        this.sides = sides;
        this.counting = counting;
        this.found = found;
        shape = found.shape();
    }

    /** The last argument is what the shape's test is called in results. */
    static Optional<Finding> of(
            Climb.Found found, List<TestSide> sides, GrowForks counting, TestCounts test, String label) {
        try (GrowForks timing = new GrowForks(sides, List.of(test), false)) {
            List<String> signature =
                    counting.ask(0, GrowProtocol.SIGNATURES, found.shape().encode());
            boolean same = IntStream.range(0, sides.size())
                    .allMatch(side -> timing.ask(
                                    side, GrowProtocol.SIGNATURES, found.shape().encode())
                            .equals(signature));
            return same ? new Confirmed(sides, counting, found).time(timing, label) : Optional.empty();
        }
    }

    private Time time(GrowForks timing, int side, int copies) {
        List<String> words = timing.ask(side, GrowProtocol.TIME, shape.encode(), Integer.toString(copies));
        return new Time(
                Replay.End.valueOf(words.get(0)), Double.parseDouble(words.get(1)), words.subList(2, words.size()));
    }

    private Optional<Finding> time(GrowForks timing, String label) {
        int largest = shape.copiesFor(Climb.MAX_SIZE);
        List<Integer> ladder = IntStream.concat(
                        IntStream.iterate(
                                largest, copies -> copies >= Math.max(1, found.copies() / 8), copies -> copies / 2),
                        IntStream.of(
                                largest, shape.copiesFor(3 * Climb.MAX_SIZE), shape.copiesFor(10 * Climb.MAX_SIZE)))
                .sorted()
                .distinct()
                .boxed()
                .toList();
        for (int copies : ladder) {
            // With one side, the measure is half the input.
            int olderCopies = sides.size() > 1 ? copies : Math.max(1, copies / 2);
            Time older = time(timing, 0, olderCopies);
            Time newer = time(timing, timing.newest(), copies);
            if (older.end != Replay.End.DONE || newer.end == Replay.End.REFUSED) {
                return Optional.empty();
            }
            if (newer.end != Replay.End.DONE || newer.nanos >= (copies < largest ? ENOUGH_NANOS : HARM_NANOS)) {
                GrowthData.Ending ending = switch (newer.end) {
                    case STACK -> GrowthData.Ending.STACK_OVERFLOW;
                    case HEAP -> GrowthData.Ending.OUT_OF_MEMORY;
                    case SPENT -> GrowthData.Ending.NOT_IN_TIME;
                    case DONE, REFUSED -> GrowthData.Ending.IN_TIME;
                };
                Timings times = new Timings(older.nanos, newer.nanos);
                if (newer.end == Replay.End.DONE) {
                    times = times.retried(
                            () -> time(timing, 0, olderCopies).whole(),
                            () -> time(timing, timing.newest(), copies).whole());
                }
                boolean fault = newer.end == Replay.End.STACK || newer.end == Replay.End.HEAP;
                boolean holds = fault
                        ? sides.size() > 1 && time(timing, 0, 2 * copies).end == Replay.End.DONE
                        : !found.fault() && times.isSlower();
                GrowthData.Timed timed = new GrowthData.Timed(
                        shape.size(copies), sides.size() > 1 ? times.older() : 0, times.newer(), ending);
                return holds ? Optional.of(finding(timed, copies, newer.frame, label)) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private Finding finding(GrowthData.Timed timed, int copies, List<String> frame, String label) {
        Curve curve = found.curve().last(SHOWN);
        boolean fitted = curve.sizes().size() > 1;
        List<String> source = counting.ask(
                counting.newest(),
                GrowProtocol.SOURCE,
                shape.encode(),
                Integer.toString(Math.max(1, found.copies() / 2)));
        GrowthData growth = new GrowthData(
                fitted ? curve.oldExponent() : Double.valueOf(0),
                fitted ? curve.newExponent() : 0,
                source.get(0),
                switch (shape.kind()) {
                    case TEXT -> GrowthData.CHARACTERS;
                    case ITEMS -> "items";
                    case NUMBER -> "n";
                    case CALLS -> "calls";
                },
                curve.sizes(),
                curve.older(),
                curve.newer(),
                timed,
                test(source.subList(1, source.size()), frame.isEmpty() ? found.copies() : copies));
        if (!frame.isEmpty()) {
            return Finding.of(growth, label, frame.get(0), frame.get(1), Math.max(0, Integer.parseInt(frame.get(2))));
        }
        List<Work> works = counting.work(shape, Math.max(1, found.copies()));
        Work newer = works.get(works.size() - 1);
        Stream<Finding> blamed = works.size() == 1
                ? Stream.empty()
                : new WorkCriterion(Settings.DEFAULTS)
                        .judge(works.get(0), newer, "").lines().stream()
                                .filter(line -> !line.gone())
                                .map(line -> Finding.of(growth, label, line.method(), line.file(), line.line()));
        Stream<Finding> hottest = newer.methods().stream()
                .limit(1)
                .map(method -> Finding.of(
                        growth,
                        label,
                        method.method(),
                        method.file(),
                        Collections.max(method.lines(), Comparator.comparingDouble(Work.Line::bytecodes))
                                .line()));
        return Stream.concat(blamed, hottest).findFirst().orElseGet(() -> Finding.of(growth, label, "", "", 0));
    }

    /** A test that takes the search's own measure of work at the ends of the fitted sizes. */
    private String test(List<String> statements, int copies) {
        int small = Math.max(1, copies >> (Curve.FITTED - 1));
        int large = small << (Curve.FITTED - 1);
        double grown = (double) shape.size(large) / (double) shape.size(small);
        return """
            @Test
            void staysFastOnALargeInput() {
                java.util.function.IntToDoubleFunction work = n -> {
                    var counts = dev.mark9.Mark9.harness().count(dev.mark9.Task.of("grown", () -> {
            %s        }));
                    return counts.bytecodes() + counts.bytes() / 8;
                };
                double factor = work.applyAsDouble(%s) / work.applyAsDouble(%s);
                if (factor > %s) throw new AssertionError("%s times the input takes " + factor + " times the work");
            }""".formatted(
                        String.join("\n", statements).indent(12),
                        large,
                        small,
                        Units.fixed(Math.pow(grown, found.curve().allowedExponent()), 1),
                        Math.round(grown));
    }
}

package dev.mark9.internal.judge.growth;

import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Follows a promising shape up to large sizes, and shrinks one that turns out to be a finding. */
public final class Climb {
    /** About a second under counting. */
    public static final long WORK = 200_000_000;

    /** Shrinking goes by sizes that take less. */
    private static final long SHRINKING_WORK = 8_000_000;

    private static final int SHRINKING_TRIES = 150;

    /** The largest input, which users could still meet. */
    public static final long MAX_SIZE = 100_000;

    /** Once the ratio has risen by this factor, larger sizes would say nothing new. */
    private static final double ENOUGH = 16;

    /** A ratio that rises by less than this in a doubling, twice, is not going to. */
    private static final double RISING = 1.01;

    /** A side that spends all its work from this far below grows faster than any power. */
    private static final int LEAP = 16;

    private final Lab lab;

    /**
     * A shape that the counts speak against.
     *
     * @param copies at the curve's last size
     * @param fault whether the new side alone has overflowed the stack or the heap, at twice that
     * @param place the watched one that has most of its work
     */
    public record Found(Shape shape, Curve curve, int copies, boolean fault, int place) {}

    Climb(Lab lab) {
        this.lab = lab;
    }

    private List<Lab.Counts> at(Shape shape, int copies, long work) {
        return lab.count(List.of(new Lab.Request(shape, List.of(copies))), work).get(0);
    }

    /** Doubles a shape's copies for as long as the new side goes on falling behind. Below some number it may do as it likes. */
    Optional<Found> follow(Shape shape, int from) {
        Curve curve = Curve.EMPTY;
        int flat = 0;
        int place = 0;
        int copies = 1;
        for (; shape.size(copies / 2) < MAX_SIZE && flat < 2 && !isSettled(curve, shape.size(from)); copies *= 2) {
            List<Lab.Counts> sides = at(shape, copies, WORK);
            Lab.Counts newer = sides.get(sides.size() - 1);
            if (sides.size() > 1 && newer.isFault() && sides.get(0).end() == Replay.End.DONE) {
                return Optional.of(new Found(shape, curve, copies / 2, true, 0))
                        .filter(found -> isFault(shape, 4 * found.copies));
            }
            boolean leapt = newer.end() == Replay.End.SPENT
                    && !curve.sizes().isEmpty()
                    && LEAP * curve.last(1).newer().get(0) < WORK;
            if (sides.subList(0, sides.size() - (leapt ? 1 : 0)).stream()
                    .anyMatch(side -> side.end() != Replay.End.DONE)) {
                break;
            }
            double before = curve.sizes().isEmpty() ? 0 : curve.lastRatio();
            curve = curve.plus(
                    shape.size(copies),
                    sides.stream().map(side -> side.work().get(0)).toList());
            flat += copies > from && curve.lastRatio() < RISING * before ? 1 : 0;
            place = Search.hottest(newer);
            if (leapt) {
                copies *= 2;
                break;
            }
        }
        return Optional.of(new Found(shape, curve, copies / 2, false, place)).filter(found -> found.curve.isWorse());
    }

    private static boolean isSettled(Curve curve, long leastSize) {
        return curve.isWorse()
                && curve.last(1).sizes().get(0) > 2 * leastSize
                && curve.lastRatio()
                        >= ENOUGH
                                * IntStream.range(0, curve.sizes().size())
                                        .mapToDouble(curve::ratio)
                                        .min()
                                        .orElseThrow();
    }

    /** Whether the new side alone breaks down. Frames of other sizes only move that point a little, so this is asked well beyond it. */
    private boolean isFault(Shape shape, int copies) {
        List<Lab.Counts> sides = at(shape, Math.max(1, copies), WORK);
        return sides.get(1).isFault() && sides.get(0).end() == Replay.End.DONE;
    }

    /** The finding without the calls and the tokens that it does not need. */
    Found shrink(Found found) {
        int point = (int) Math.max(
                        Curve.FITTED,
                        found.curve.newer().stream()
                                .filter(work -> work < SHRINKING_WORK / 2)
                                .count())
                - 1;
        long size = found.shape.size(found.fault ? 4 * Math.max(1, found.copies) : 1 << point);
        double excess = found.fault ? 0 : excess(found.shape, size);
        Predicate<Shape> holds = shape -> found.fault
                ? isFault(shape, shape.copiesFor(size))
                : excess > 0 && excess(shape, size) >= 0.7 * Math.min(excess, 1);
        Shape best = found.shape;
        Set<Shape> tried = new HashSet<>();
        int next = 0;
        while (tried.size() < SHRINKING_TRIES) {
            // It goes on from where it was, and comes round to the candidates that a success has moved forward.
            List<Shape> candidates = simpler(best);
            int from = next;
            OptionalInt untried = IntStream.range(0, candidates.size())
                    .map(i -> (from + i) % candidates.size())
                    .filter(i -> !tried.contains(candidates.get(i)))
                    .findFirst();
            if (untried.isEmpty()) {
                break;
            }
            next = untried.getAsInt();
            tried.add(candidates.get(next));
            if (holds.test(candidates.get(next))) {
                best = candidates.get(next);
            }
        }
        return follow(best, best.copiesFor(size))
                .filter(small -> small.fault == found.fault)
                .orElse(found);
    }

    private double excess(Shape shape, long size) {
        Lab.Request request = Search.request(shape, size / 4);
        return Search.excess(
                request, lab.count(List.of(request), 2 * SHRINKING_WORK).get(0));
    }

    /** Shapes that each lack something, the largest steps first. */
    private static List<Shape> simpler(Shape shape) {
        Set<Shape> simpler = new LinkedHashSet<>();
        List<Integer> calls = shape.calls();
        for (int keep = 1; keep < calls.size(); keep *= 2) {
            simpler.add(shape.withCalls(calls.subList(0, keep)));
        }
        simpler.add(shape.with(shape.parts(), Shape.Copies.SAME));
        for (int length = 1 << 10; length > 0 && !shape.parts().isEmpty(); length /= 4) {
            for (int at : new int[] {4, 0, 2, 3, 1}) {
                List<String> tokens = Mutations.tokens(shape.parts().get(at));
                for (int from = 0; from < tokens.size(); from += length) {
                    List<String> parts = new ArrayList<>(shape.parts());
                    parts.set(
                            at,
                            String.join("", tokens.subList(0, from))
                                    + String.join(
                                            "", tokens.subList(Math.min(tokens.size(), from + length), tokens.size())));
                    simpler.add(shape.with(parts, shape.copies()));
                }
            }
        }
        for (int at = 0; at < shape.parts().size(); at++) {
            List<String> parts = new ArrayList<>(shape.parts());
            parts.set(at, parts.get(at).replaceAll("(\\p{L})\\p{L}+", "$1"));
            simpler.add(shape.with(parts, shape.copies()));
        }
        for (int i = calls.size() - 1; i >= 0; i--) {
            int dropped = calls.get(i);
            simpler.add(shape.withCalls(
                    calls.stream().filter(call -> call != dropped).toList()));
        }
        simpler.removeIf(each -> each.equals(shape)
                || each.calls().isEmpty()
                || each.size(1) == 0
                || (each.kind() == Shape.Kind.CALLS && !each.calls().containsAll(List.of(each.from(), each.to()))));
        return List.copyOf(simpler);
    }
}

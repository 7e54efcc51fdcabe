package dev.mark9.internal.judge.growth;

import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Searches for a shape on which the new side falls ever further behind, or with one side on which work outgrows the input. Each try is one
 * shape at three small sizes. It goes on from the shapes that have made some watched place work hardest, and from those that bend most.
 * It reads no clock, so the same seeds, generator and number of tries give the same findings.
 */
public final class Search {
    /** The tries of one step, which are asked for together. */
    static final int BATCH = 16;

    /** The smallest of a try's sizes: in characters, and in items or calls. The largest is four times that. */
    private static final long TEXT_SIZE = 200;

    private static final long OTHER_SIZE = 100;
    private static final int LEAST_COPIES = 4;
    private static final long WORK = 6_000_000;

    /** The excess that is worth a climb. With one side, the doubling of buffers does not cancel. */
    private static final double PROMISING = 0.004;

    private static final double PROMISING_ALONE = 0.06;

    /** A place whose climb has come to nothing needs this many times that excess for another. */
    private static final double AGAIN = 1.5;

    /** How many of the shapes that bend most are kept. */
    private static final int KEPT = 16;

    /** So many draws in a row that have all been tried before mean that there is no more. */
    private static final int EXHAUSTED = 1000;

    private final Lab lab;
    private final Climb climb;
    private final Random random;
    private final Mutations mutations;
    private final Set<Shape> seen = new HashSet<>();
    private final Map<Integer, Scored> champions = new LinkedHashMap<>();
    private final List<Scored> bent = new ArrayList<>();

    /** The excess that each place needs for a climb. */
    private final Map<Integer, Double> bars = new HashMap<>();

    /** The seeds that have been refused something, or have hung. */
    private final Set<List<Object>> barred = new HashSet<>();

    private boolean exhausted;
    private int tries;

    /**
     * A way to begin.
     *
     * @param share the part of its work, as the test has it, that is in the watched methods
     */
    public record Seed(Shape shape, double share) {}

    private record Scored(Shape shape, double score) {}

    public Search(List<Seed> seeds, Lab lab, Random random) {
        this.lab = lab;
        this.random = random;
        climb = new Climb(lab);
        mutations = new Mutations(seeds, random);
        exhausted = seeds.isEmpty();
    }

    public int tries() {
        return tries;
    }

    public boolean isExhausted() {
        return exhausted;
    }

    /** Makes some more tries, at most so many, and gives what the best of them has led to. */
    public Optional<Climb.Found> step(long most) {
        List<Lab.Request> requests = new ArrayList<>();
        for (int old = 0; requests.size() < Math.min(BATCH, most) && !exhausted; exhausted = old >= EXHAUSTED) {
            Shape shape = next();
            boolean fresh = !barred.contains(origin(shape)) && seen.add(shape);
            old = fresh ? 0 : old + 1;
            if (fresh) {
                requests.add(request(shape, shape.kind() == Shape.Kind.TEXT ? TEXT_SIZE : OTHER_SIZE));
            }
        }
        tries += requests.size();
        List<List<Lab.Counts>> answers = lab.count(requests, WORK);
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < requests.size(); i++) {
            learn(requests.get(i), answers.get(i));
            order.add(i);
        }
        order.sort(Comparator.comparingDouble(i -> -excess(requests.get(i), answers.get(i))));
        return order.stream()
                .flatMap(i -> climb(requests.get(i), answers.get(i)).stream())
                .findFirst();
    }

    private static List<Object> origin(Shape shape) {
        return List.of(shape.script(), shape.kind(), shape.from());
    }

    private Shape next() {
        int source = random.nextInt(10);
        List<Scored> pool = source < 4 ? List.copyOf(champions.values()) : source < 6 ? bent : List.of();
        return pool.isEmpty() ? mutations.draw() : mutations.change(pool.get(random.nextInt(pool.size())).shape);
    }

    /** Copies that double, from about a size on. Those that get longer double the size sooner. */
    static Lab.Request request(Shape shape, long size) {
        int least = Math.max(LEAST_COPIES, shape.copiesFor(size));
        return new Lab.Request(
                shape,
                shape.copies() == Shape.Copies.LONGER
                        ? List.of(least, least * 3 / 2, 2 * least)
                        : List.of(least, 2 * least, 4 * least));
    }

    /** How far a try bends. If the new side alone has broken down or has spent its work, with the old far from that, it bends without bound. */
    static double excess(Lab.Request request, List<Lab.Counts> sides) {
        Lab.Counts older = sides.get(0);
        Lab.Counts newer = sides.get(sides.size() - 1);
        if (sides.size() > 1 && isRejected(request, older)) {
            return 0;
        } else if (newer.end() == Replay.End.DONE && older.end() == Replay.End.DONE) {
            Curve curve = Curve.EMPTY;
            for (int i = 0; i < request.copies().size(); i++) {
                int point = i;
                curve = curve.plus(
                        request.shape().size(request.copies().get(i)),
                        sides.stream().map(side -> side.work().get(point)).toList());
            }
            return curve.excess();
        }
        boolean outrun = sides.size() > 1
                ? older.whole() > newer.whole()
                        && (newer.isFault()
                                || (newer.end() == Replay.End.SPENT
                                        && 2 * older.work().get(newer.whole())
                                                < newer.work().get(newer.whole())))
                : newer.end() == Replay.End.SPENT
                        && newer.whole() > 0
                        && 3 * newer.work().get(newer.whole() - 1)
                                < newer.work().get(newer.whole());
        return outrun ? Float.MAX_VALUE : 0;
    }

    /** Whether a side has not even read a small text. Where the old one rejects what the new one takes, there is no old law. */
    private static boolean isRejected(Lab.Request request, Lab.Counts side) {
        int last = side.whole() - 1;
        return request.shape().kind() == Shape.Kind.TEXT
                && last > 0
                && 16 * (side.work().get(last) - side.work().get(0))
                        < request.shape().size(request.copies().get(last))
                                - request.shape().size(request.copies().get(0));
    }

    static int hottest(Lab.Counts counts) {
        return counts.places().entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private void learn(Lab.Request request, List<Lab.Counts> sides) {
        Shape shape = request.shape();
        Lab.Counts newer = sides.get(sides.size() - 1);
        if (sides.stream().anyMatch(side -> side.end() == Replay.End.REFUSED)) {
            barred.add(origin(shape));
        }
        if (newer.end() != Replay.End.DONE || shape.kind() != Shape.Kind.TEXT) {
            return;
        }
        double size = (double) shape.size(request.copies().get(request.copies().size() - 1));
        newer.places().forEach((place, work) -> {
            if ((double) work >= size / 8) {
                champions.merge(
                        place,
                        new Scored(shape, (double) work / size),
                        (best, other) -> other.score > best.score ? other : best);
            }
        });
        double excess = excess(request, sides);
        if (excess > 0 && !bars.containsKey(hottest(newer))) {
            bent.add(new Scored(shape, excess));
            bent.sort(Comparator.comparingDouble(each -> -each.score));
            bent.subList(Math.min(KEPT, bent.size()), bent.size()).clear();
        }
    }

    private Optional<Climb.Found> climb(Lab.Request request, List<Lab.Counts> sides) {
        double excess = excess(request, sides);
        int place = hottest(sides.get(sides.size() - 1));
        // A place that is in no watched method says nothing of a shape, so each seed has a bar of its own there.
        int key = place != 0 && sides.size() == 1
                ? place
                : Objects.hash(
                        place,
                        request.shape().kind().name(),
                        place == 0 ? request.shape().script() : "");
        if (excess <= bars.getOrDefault(key, sides.size() > 1 ? PROMISING : PROMISING_ALONE)) {
            return Optional.empty();
        }
        Optional<Climb.Found> found =
                climb.follow(request.shape(), request.copies().get(0));
        bars.put(key, found.isPresent() ? Double.POSITIVE_INFINITY : Math.min(AGAIN * excess, Float.MAX_VALUE / 2.0));
        bent.removeIf(each -> each.shape.equals(request.shape()));
        // With one side, many shapes lead to the same place.
        return found.filter(each -> sides.size() > 1
                        || each.place() == key
                        || !Double.valueOf(Double.POSITIVE_INFINITY)
                                .equals(bars.put(each.place(), Double.POSITIVE_INFINITY)))
                .map(climb::shrink);
    }
}

package dev.mark9.internal.judge.growth;

import dev.mark9.internal.fork.grow.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws shapes from seeds, and changes them, at random. */
final class Mutations {
    /** A word, or any one other character. */
    private static final Pattern TOKEN = Pattern.compile("(?s)[\\p{L}\\d]+|.");

    /** A repeated part has at most so many characters, so that a small input has several copies of it. */
    private static final int MAX_REPEATED = 200;

    private final Random random;
    private final List<Search.Seed> seeds;
    private final List<Search.Seed> texts;

    Mutations(List<Search.Seed> seeds, Random random) {
        this.seeds = seeds;
        this.random = random;
        texts = seeds.stream()
                .filter(seed -> seed.shape().kind() == Shape.Kind.TEXT)
                .toList();
    }

    static List<String> tokens(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    /** The one of two in which the watched methods have the larger share. */
    private Shape choose(List<Search.Seed> some) {
        Search.Seed one = some.get(random.nextInt(some.size()));
        Search.Seed other = some.get(random.nextInt(some.size()));
        return (one.share() >= other.share() ? one : other).shape();
    }

    /** A text has far more ways to grow than anything else, so texts get most draws. */
    Shape draw() {
        Shape seed = choose(texts.isEmpty() || random.nextInt(3) == 0 ? seeds : texts);
        if (seed.kind() != Shape.Kind.TEXT) {
            return seed.kind() == Shape.Kind.NUMBER
                    ? seed
                    : seed.with(
                            List.of(),
                            List.of(Shape.Copies.values()).get(random.nextInt(Shape.Copies.values().length)));
        }
        List<String> tokens = tokens(seed.parts().get(1));
        int count = tokens.size();
        boolean whole = random.nextInt(10) == 0;
        int a = whole ? 0 : random.nextInt(count);
        int b = whole ? count : Math.min(count, a + span());
        int c = b + random.nextInt(count - b + 1);
        int d = random.nextInt(5) < 3 ? c : Math.min(count, c + span());
        int[] cuts = {0, a, b, c, d, count};
        List<String> parts = IntStream.range(0, Shape.PARTS)
                .mapToObj(part -> String.join("", tokens.subList(cuts[part], cuts[part + 1])))
                .collect(Collectors.toCollection(ArrayList::new));
        // What follows may close what the copies have opened, and so keep them from piling up.
        if (random.nextInt(3) == 0) {
            parts.set(4, "");
            parts.set(2, d == c ? "" : parts.get(2));
        }
        return finish(seed, parts, copies());
    }

    /** A number of tokens, more often few than many. */
    private int span() {
        return 1 + random.nextInt(1 << random.nextInt(5));
    }

    private Shape.Copies copies() {
        return List.of(
                        Shape.Copies.DISTINCT,
                        Shape.Copies.LONGER,
                        Shape.Copies.SAME,
                        Shape.Copies.SAME,
                        Shape.Copies.SAME,
                        Shape.Copies.SAME)
                .get(random.nextInt(6));
    }

    /** Drops tokens of a part, adds some of its own or of another text, or repeats what stood beside it. */
    Shape change(Shape shape) {
        if (shape.kind() != Shape.Kind.TEXT) {
            return draw();
        }
        List<String> parts = new ArrayList<>(shape.parts());
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int at = random.nextBoolean() ? 1 : random.nextInt(Shape.PARTS);
            List<String> part = new ArrayList<>(tokens(parts.get(at)));
            int how = random.nextInt(10);
            if (how == 0 && at != 1) {
                part.clear();
            } else if (how == 1 && at % 2 == 1) {
                part.addAll(tokens(parts.set(at + 1, "")));
            } else if (how < 5 && part.size() > (at == 1 ? 1 : 0)) {
                part.remove(random.nextInt(part.size()));
            } else {
                List<String> donor = tokens(
                        random.nextBoolean()
                                ? String.join("", shape.parts()) + " "
                                : choose(texts).parts().get(1));
                int from = random.nextInt(donor.size());
                part.addAll(
                        random.nextInt(part.size() + 1),
                        donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(3))));
            }
            parts.set(at, String.join("", part));
        }
        return finish(shape, parts, random.nextInt(6) == 0 ? copies() : shape.copies());
    }

    private static Shape finish(Shape shape, List<String> parts, Shape.Copies copies) {
        IntStream.of(1, 3)
                .forEach(at -> parts.set(
                        at,
                        parts.get(at)
                                .substring(
                                        0, Math.min(MAX_REPEATED, parts.get(at).length()))));
        return shape.with(parts, copies);
    }
}

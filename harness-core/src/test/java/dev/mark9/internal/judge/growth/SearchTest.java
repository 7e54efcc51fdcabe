package dev.mark9.internal.judge.growth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real search, on sides whose work is a known function of the text. */
@SuppressWarnings("UnnecessaryLambda") // the sides are values, which the tests combine
class SearchTest {
    private static final List<Search.Seed> SEEDS = Stream.of(
                    "plain words here", "a <b> c", "x = [1, 2]", "*one* and `two`")
            .map(text -> new Search.Seed(
                    new Shape(
                            text, List.of(0), Shape.Kind.TEXT, 0, 0, List.of("", text, "", "", ""), Shape.Copies.SAME),
                    0.5))
            .toList();

    private static final ToLongFunction<String> LINEAR = text -> 500 + 40L * text.length();

    /** It looks for the end of each tag from where that begins. */
    private static final ToLongFunction<String> RESCANS = text -> {
        long work = LINEAR.applyAsLong(text);
        for (int at = text.length() - 1, end = text.length(); at >= 0; at--) {
            end = text.charAt(at) == '>' ? at : end;
            work += text.charAt(at) == '<' && end == text.length() ? end - at : 0;
        }
        return work;
    };

    /** A negative work is an overflow of the stack. */
    private static Lab lab(List<ToLongFunction<String>> sides) {
        return (requests, most) -> requests.stream()
                .map(request -> sides.stream()
                        .map(side -> {
                            List<Long> work = new ArrayList<>();
                            Replay.End end = Replay.End.DONE;
                            for (int i = 0; i < request.copies().size() && end == Replay.End.DONE; i++) {
                                long own = side.applyAsLong(
                                        request.shape().text(request.copies().get(i)));
                                end = own < 0 ? Replay.End.STACK : own > most ? Replay.End.SPENT : end;
                                work.add(Math.max(0, Math.min(most, own)));
                            }
                            return new Lab.Counts(work, end, Map.of(1, work.get(work.size() - 1)));
                        })
                        .toList())
                .toList();
    }

    private static Optional<Climb.Found> search(long seed, List<ToLongFunction<String>> sides) {
        Search search = new Search(SEEDS, lab(sides), new Random(seed));
        Optional<Climb.Found> found = Optional.empty();
        while (found.isEmpty() && search.tries() < 400) {
            found = search.step(400 - search.tries());
        }
        return found;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aQuadraticInputIsFoundShrunkAndFoundAgain(long seed) {
        Climb.Found found = search(seed, List.of(LINEAR, RESCANS)).orElseThrow();
        assertThat(found.shape().text(3)).isEqualTo("<<<");
        assertThat(GrowthData.law(found.curve().oldExponent())).isEqualTo("linear");
        assertThat(GrowthData.law(found.curve().newExponent())).isEqualTo("quadratic");
        assertThat(search(seed, List.of(LINEAR, RESCANS))).contains(found);
    }

    @Test
    void aLawThatIsNoWorseIsNoFinding() {
        ToLongFunction<String> sorts = text -> (long) (10 * text.length() * Math.log(text.length() + 1.0));
        ToLongFunction<String> switches = text -> LINEAR.applyAsLong(text) * (text.length() > 600 ? 20 : 1);
        assertThat(search(1, List.of(RESCANS, text -> 3 * RESCANS.applyAsLong(text))))
                .isEmpty();
        assertThat(search(1, List.of(RESCANS, LINEAR))).isEmpty();
        assertThat(search(1, List.of(LINEAR, text -> 9 * LINEAR.applyAsLong(text))))
                .isEmpty();
        assertThat(search(1, List.of(LINEAR, sorts))).isEmpty();
        assertThat(search(1, List.of(LINEAR, switches))).isEmpty();
        assertThat(search(1, List.of(text -> 100, LINEAR))).isEmpty();
    }

    @Test
    void withOneSideItIsTheInputThatMustBeOutgrown() {
        assertThat(search(1, List.of(RESCANS)).orElseThrow().curve().oldExponent())
                .isNull();
        assertThat(search(1, List.of(LINEAR))).isEmpty();
    }

    @Test
    void anExponentialLawIsFoundAlthoughNoTryEnds() {
        ToLongFunction<String> doubles = text -> LINEAR.applyAsLong(text)
                + (1L << Math.min(50, text.chars().filter(unit -> unit == '*').count()));
        assertThat(search(1, List.of(LINEAR, doubles)).orElseThrow().curve().newExponent())
                .isGreaterThan(4.5);
    }

    @Test
    void anOverflowIsAFindingOnlyIfTheOldSideHasNoneNearIt() {
        IntFunction<ToLongFunction<String>> recursive = depth ->
                text -> text.chars().filter(unit -> unit == '[').count() > depth ? -1 : LINEAR.applyAsLong(text);
        assertThat(search(1, List.of(LINEAR, recursive.apply(300)))
                        .orElseThrow()
                        .fault())
                .isTrue();
        assertThat(search(1, List.of(recursive.apply(400), recursive.apply(300))))
                .isEmpty();
    }

    @Test
    void aSearchWithNothingLeftToTryEnds() {
        Search search = new Search(
                List.of(new Search.Seed(
                        new Shape("t", List.of(0), Shape.Kind.NUMBER, 0, 0, List.of(), Shape.Copies.SAME), 1)),
                (requests, most) -> requests.stream()
                        .map(request -> List.of(new Lab.Counts(List.of(1L, 1L, 1L), Replay.End.DONE, Map.of())))
                        .toList(),
                new Random(1));
        assertThat(search.step(100)).isEmpty();
        assertThat(search.isExhausted()).isTrue();
        assertThat(search.tries()).isOne();
    }
}

package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.NoiseMatching;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The forks of one pass, with their noise matched. */
public record CommonNoise(List<ForkSamples> forks) {
    /** Whether more turns could give them noise in common. */
    public boolean lackCommonNoise() {
        return applies() && factors().isEmpty();
    }

    private boolean applies() {
        return NoiseMatching.applies(filters())
                && forks.stream()
                        .allMatch(fork -> fork.reading() == ForkSamples.Reading.CLEAN_MEAN
                                && fork.iterations().size()
                                        == forks.get(0).iterations().size());
    }

    private List<QuietFilter> filters() {
        return forks.stream().map(ForkSamples::quiet).toList();
    }

    /**
     * For each fork, a factor for each of its iterations; none if the forks cannot be matched. An iteration may have an
     * input of its own, so it is matched only with the same one of the other forks.
     */
    public List<double[]> factors() {
        int iterations = applies() ? forks.get(0).iterations().size() : 0;
        List<Optional<double[]>> found = IntStream.range(0, iterations)
                .mapToObj(i -> factors(fork -> fork.iterations().get(i)))
                .toList();
        if (2 * found.stream().filter(Optional::isPresent).count() <= iterations) {
            return List.of();
        }
        return IntStream.range(0, forks.size())
                .mapToObj(fork ->
                        Stats.of(found, each -> each.map(all -> all[fork]).orElse(1.0)))
                .toList();
    }

    private Optional<double[]> factors(Function<ForkSamples, List<SampleBatch>> part) {
        return NoiseMatching.factors(
                filters(), forks.stream().map(part).map(SampleBatch::samplesOf).toList());
    }
}

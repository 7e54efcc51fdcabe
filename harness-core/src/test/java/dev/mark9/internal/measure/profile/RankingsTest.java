package dev.mark9.internal.measure.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingsTest {
    @Test
    void manyThinStacksKeepTheirShareInTheirCaller() {
        Map<String, Long> stacks = new HashMap<>(Map.of("run;hot", 1000L));
        IntStream.range(0, 3000).forEach(i -> stacks.put("run;parse;rule" + i, 1L));
        assertThat(Rankings.foldedCounts(stacks)).isEqualTo(Map.of("run;hot", 1000L, "run;parse", 3000L));
    }
}

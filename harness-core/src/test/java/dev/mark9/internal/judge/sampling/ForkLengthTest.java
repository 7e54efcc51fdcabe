package dev.mark9.internal.judge.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ForkLengthTest {
    /** Passes that take 2 s, of which 0.2 s is measurement. */
    private static double stretch(int passes, double ratios, double gaps) {
        ForkLength length = new ForkLength();
        for (int pass = 0; pass < passes; pass++) {
            length.add(new ForkLength.Observation(pass % 2 == 0 ? ratios : -ratios, gaps, 0.2, 2));
        }
        return length.stretch();
    }

    @Test
    void forksGrowOnlyWhereTheNoiseIsWithinThem() {
        assertThat(stretch(6, 0.03, 0.005)).isEqualTo(1);
        assertThat(stretch(6, 0.03, 0.06)).isBetween(2.0, 3.0);
        assertThat(stretch(2, 0.03, 0.06)).isEqualTo(1);
    }
}

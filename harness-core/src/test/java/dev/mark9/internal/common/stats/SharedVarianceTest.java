package dev.mark9.internal.common.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SharedVarianceTest {
    private static Variance among(Variance own, double... others) {
        SharedVariance<Integer> table = new SharedVariance<>();
        for (int i = 0; i < others.length; i++) {
            table.moderateAtLeast(i, new Variance(others[i], 5), Variance.UNKNOWN);
        }
        return table.moderateAtLeast(-1, own, Variance.UNKNOWN);
    }

    @Test
    void aVarianceThatIsLowByLuckIsRaised() {
        assertThat(among(new Variance(0.5, 3), 4, 4, 4, 4, 4).value()).isBetween(1.0, 4.0);
    }

    @Test
    void aHighVarianceIsNeverTalkedDown() {
        assertThat(among(new Variance(100, 3), 1, 1, 1, 1, 1).value()).isEqualTo(100);
    }

    @Test
    void casesLendLessTheMoreTheyDiffer() {
        Variance own = new Variance(4, 3);
        assertThat(among(own, 4, 4, 4, 4, 4).degrees()).isEqualTo(7);
        assertThat(among(own, 0.01, 0.3, 4, 90, 2000).degrees()).isLessThan(4);
        assertThat(among(own, 4)).isEqualTo(own);
    }
}

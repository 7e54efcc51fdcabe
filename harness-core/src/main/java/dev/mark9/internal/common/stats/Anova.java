package dev.mark9.internal.common.stats;

import java.util.List;
import org.apache.commons.math3.distribution.FDistribution;

/**
 * A one-way analysis of variance: how much of the spread lies within groups, and how much between them.
 *
 * @param within the variance of one value about its group's mean
 * @param between the variance of the groups' true means
 * @param p the chance of means this far apart if all groups were alike
 */
public record Anova(double within, double between, double p) {

    /** One group's independent values, summarised. */
    public record Batch(long count, double mean, double sd) {}

    /** Analyses two or more groups. */
    public static Anova of(List<Batch> groups) {
        int k = groups.size();
        double n = groups.stream().mapToDouble(Batch::count).sum();
        if (n <= k) {
            return new Anova(0, 0, 1);
        }
        double mean = groups.stream().mapToDouble(g -> g.count() * g.mean()).sum() / n;
        double within = groups.stream()
                        .mapToDouble(g -> (g.count() - 1) * g.sd() * g.sd())
                        .sum()
                / (n - k);
        double among = groups.stream()
                        .mapToDouble(g -> g.count() * Math.pow(g.mean() - mean, 2))
                        .sum()
                / (k - 1);
        double size = (n
                        - groups.stream()
                                        .mapToDouble(g -> Math.pow((double) g.count(), 2))
                                        .sum()
                                / n)
                / (k - 1);
        double p = within == 0
                ? (among == 0 ? 1 : 0)
                : 1 - new FDistribution(null, k - 1, n - k).cumulativeProbability(among / within);
        return new Anova(within, Math.max(0, (among - within) / size), p);
    }
}

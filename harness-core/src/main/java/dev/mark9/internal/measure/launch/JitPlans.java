package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.fork.worker.state.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Draws the JVM arguments by which both forks of a pair compile. In the foreground the compiler's choices depend only on
 * counts of calls, so the two choose alike. Other thresholds lead to other choices, so a case's pairs together cover many.
 *
 * <p>In an ordinary JVM a method goes on being profiled while it waits for the top compiler, and a longer profile can give other
 * code. So a plan also puts off the top tier as a whole, and any few pairs in a row have both early and late plans.
 */
public final class JitPlans {
    /** Matches each argument of a plan. */
    static final String ARGUMENT = "-Xbatch|-XX:(Tier\\d\\w+Threshold|ProfileMaturityPercentage)=\\d+";

    /**
     * A method with a loop reaches the top tier before what it calls once has a profile that the compiler trusts, and JDK 25
     * does not inline through such a callee. In an ordinary JVM those profiles fill up while the method waits its turn.
     */
    private static final String EARLY_PROFILES = "-XX:ProfileMaturityPercentage=2";

    /** HotSpot's own values. */
    private static final List<Map.Entry<String, Integer>> THRESHOLDS = List.of(
            Map.entry("Tier3Invocation", 200),
            Map.entry("Tier3MinInvocation", 100),
            Map.entry("Tier3Compile", 2000),
            Map.entry("Tier3BackEdge", 60_000),
            Map.entry("Tier4Invocation", 5000),
            Map.entry("Tier4MinInvocation", 600),
            Map.entry("Tier4Compile", 15_000),
            Map.entry("Tier4BackEdge", 40_000));

    private static final double MAX_DELAY = 8;
    /** Steps of this part of a range fill it more evenly than any others. */
    private static final double GOLDEN_RATIO = 0.618034;

    private JitPlans() {}

    /**
     * One pair's plan.
     *
     * @param delay how many times as many calls as usual a method needs to reach the top tier
     */
    public record Drawn(List<String> jvmArgs, double delay) {
        /** Leaves the JIT as it is. */
        public static final Drawn NONE = new Drawn(List.of(), 1);
    }

    /** The plan of one pair, which depends on nothing else. */
    public static Drawn draw(long seed, CaseId key, int pair) {
        SplittableRandom ofCase = new SplittableRandom(new SplittableRandom(seed).nextLong()
                + Labels.of(key.benchmark(), key.params(), "").hashCode());
        double delay = Math.pow(MAX_DELAY, (ofCase.nextDouble() + pair * GOLDEN_RATIO) % 1);
        SplittableRandom random = new SplittableRandom(ofCase.nextLong() + pair);
        List<String> arguments = new ArrayList<>(List.of("-Xbatch", EARLY_PROFILES));
        for (Map.Entry<String, Integer> threshold : THRESHOLDS) {
            double factor = threshold.getKey().startsWith("Tier4")
                    ? delay * Math.pow(2, random.nextDouble(-0.5, 0.5))
                    : Math.pow(2, random.nextDouble(-1, 1));
            arguments.add("-XX:" + threshold.getKey() + "Threshold=" + Math.round(threshold.getValue() * factor));
        }
        arguments.add("-D" + Placement.PROPERTY + "=" + random.nextInt(1, Integer.MAX_VALUE));
        return new Drawn(List.copyOf(arguments), delay);
    }
}

package dev.mark9.internal.launch;

import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.worker.state.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Draws the JVM arguments by which both forks of a pair compile. In the foreground the compiler's choices depend only on
 * counts of calls, so the two choose alike. Other thresholds lead to other choices, so a case's pairs together cover many.
 */
public final class JitPlans {
    /** Matches each argument of a plan. */
    static final String ARGUMENT = "-Xbatch|-XX:Tier\\d\\w+Threshold=\\d+";

    /** HotSpot's own values. A plan has each between a half and twice that. */
    private static final List<Map.Entry<String, Integer>> THRESHOLDS = List.of(
            Map.entry("Tier3Invocation", 200),
            Map.entry("Tier3MinInvocation", 100),
            Map.entry("Tier3Compile", 2000),
            Map.entry("Tier3BackEdge", 60_000),
            Map.entry("Tier4Invocation", 5000),
            Map.entry("Tier4MinInvocation", 600),
            Map.entry("Tier4Compile", 15_000),
            Map.entry("Tier4BackEdge", 40_000));

    private JitPlans() {}

    /** The plan of one pair, which depends on nothing else. */
    public static List<String> draw(long seed, CaseId key, int pair) {
        String name = Labels.of(key.benchmark(), key.params(), "");
        SplittableRandom random =
                new SplittableRandom(new SplittableRandom(seed).nextLong() + ((long) name.hashCode() << 32) + pair);
        List<String> arguments = new ArrayList<>(List.of("-Xbatch"));
        for (Map.Entry<String, Integer> threshold : THRESHOLDS) {
            long value = Math.round(threshold.getValue() * Math.pow(2, random.nextDouble(-1, 1)));
            arguments.add("-XX:" + threshold.getKey() + "Threshold=" + value);
        }
        arguments.add("-D" + Placement.PROPERTY + "=" + random.nextInt(1, Integer.MAX_VALUE));
        return List.copyOf(arguments);
    }
}

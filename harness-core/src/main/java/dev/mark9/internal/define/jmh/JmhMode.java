package dev.mark9.internal.define.jmh;

import dev.mark9.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** JMH's modes, and Mark9's for each. */
public enum JmhMode {
    THRPT("Throughput", Mode.THROUGHPUT),
    AVGT("AverageTime", Mode.TIME),
    SAMPLE("SampleTime", Mode.LATENCY),
    SS("SingleShotTime", Mode.FIXED_WORK);

    public final String constant;
    public final Mode mode;

    JmhMode(String constant, Mode mode) {
        this.constant = constant;
        this.mode = mode;
    }

    /** The modes that a short or long name stands for; none if it is unknown. */
    public static List<Mode> named(String name) {
        return Arrays.stream(values())
                .filter(each -> Stream.of("all", each.name(), each.constant).anyMatch(name.strip()::equalsIgnoreCase))
                .map(each -> each.mode)
                .toList();
    }

    /** The nearest to one of Mark9's. */
    public static JmhMode of(Mode mode) {
        return Arrays.stream(values())
                .filter(each -> each.mode == mode)
                .findFirst()
                .orElse(SS);
    }
}

package dev.mark9.internal.common.settings;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The units of time that reports can be asked for. */
public enum Unit {
    NS(TimeUnit.NANOSECONDS),
    US(TimeUnit.MICROSECONDS),
    MS(TimeUnit.MILLISECONDS),
    S(TimeUnit.SECONDS),
    MIN(TimeUnit.MINUTES),
    H(TimeUnit.HOURS),
    DAY(TimeUnit.DAYS);

    public final TimeUnit timeUnit;

    Unit(TimeUnit timeUnit) {
        this.timeUnit = timeUnit;
    }

    /** By Mark9's spelling, by JMH's, or by the name of a {@link TimeUnit}. */
    public static Optional<Unit> find(String text) {
        // JMH's early versions wrote sec, msec, usec and nsec.
        String plain = text.strip()
                .replaceFirst("sec$", "s")
                .replaceFirst("^[µμ]s$", "us")
                .replaceFirst("^m$", "min");
        return Arrays.stream(values())
                .filter(unit ->
                        Stream.of(unit.name(), unit.jmh(), unit.timeUnit.name()).anyMatch(plain::equalsIgnoreCase))
                .findFirst();
    }

    static Unit parse(String text) {
        return find(text).orElseThrow(() -> new IllegalArgumentException("choose from ns, us, ms, s, min, h, day"));
    }

    public double nanos() {
        return (double) timeUnit.toNanos(1);
    }

    public String symbol() {
        return this == US ? "µs" : Parsers.spell(this);
    }

    public String jmh() {
        return this == H ? "hr" : Parsers.spell(this);
    }
}

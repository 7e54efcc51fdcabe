package dev.mark9.internal.common.data;

import dev.mark9.Mode;
import dev.mark9.internal.common.settings.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Numbers for people: sensible units, only the digits that mean something, and the same in every locale. */
public final class Units {
    private static final List<String> TIME = List.of("ns", "µs", "ms", "s");

    private Units() {}

    public static String time(double nanos) {
        return time(nanos, 3);
    }

    public static String time(double nanos, int digits) {
        if (nanos == 0) {
            return "0 ns";
        }
        double value = nanos;
        int unit = 0;
        while (unit < TIME.size() - 1 && round(value, digits).doubleValue() >= 1000) {
            value /= 1000;
            unit++;
        }
        return (value < 1 ? fixed(value, value < 0.1 ? 3 : 2) : digits(value, digits)) + " " + TIME.get(unit);
    }

    /** A time and its error, such as {@code 41.7 ns ±0.9%}. */
    public static String time(Interval nanos) {
        return time(nanos.value(), digitsFor(nanos)) + error(nanos);
    }

    /** A time as its mode shows it: as a throughput, in a chosen unit, or in the unit that suits it. */
    public static String figure(double nanos, ModeData mode, int digits) {
        if (mode.is(Mode.THROUGHPUT)) {
            return large(mode.throughput(nanos), digits) + " ops/"
                    + mode.unitOr(Unit.S).symbol();
        }
        return Unit.find(mode.unit())
                .map(unit -> digits(nanos / unit.nanos(), digits) + " " + unit.symbol())
                .orElseGet(() -> time(nanos, digits));
    }

    /** A number with a prefix for thousands, such as {@code 41.7M}. */
    public static String large(double value, int digits) {
        int thousands = 0;
        while (thousands < 4 && Math.abs(round(value, digits).doubleValue()) >= Math.pow(1000, thousands + 1)) {
            thousands++;
        }
        return value == 0
                ? "0"
                : digits(value / Math.pow(1000, thousands), digits)
                        + List.of("", "k", "M", "G", "T").get(thousands);
    }

    /** A number for programs: all its digits, and no exponent. */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Fewer digits for a wide interval, more for a narrow one. */
    public static int digitsFor(Interval interval) {
        double error = interval.relativeError();
        return error >= 0.1 ? 2 : error > 0 && error < 0.002 ? 4 : 3;
    }

    /** The error with a leading space; nothing if there is no interval, and a word if it is too wide to mean anything. */
    public static String error(Interval interval) {
        if (interval.high() == interval.low()) {
            return "";
        }
        double factor = interval.high() / interval.value();
        return factor > 2 ? " (rough)" : " ±" + percent(Math.max(0.001, interval.relativeError()));
    }

    public static String percent(double share) {
        return fixed(100 * share, Math.abs(share) < 0.0995 ? 1 : 0) + "%";
    }

    /** A ratio as a change, such as {@code +5.1%}. A fall to almost nothing keeps the digits that tell it from a fall to nothing. */
    public static String change(double ratio) {
        if (ratio > 0 && ratio < 0.0995) {
            return "-" + fixed(100 * (1 - ratio), (int) Math.min(6, Math.ceil(-Math.log10(ratio)) - 1)) + "%";
        }
        return (ratio < 1 ? "-" : "+")
                + (ratio >= 11
                        ? String.format(
                                Locale.ROOT,
                                "%,.0f%%",
                                round(100 * (ratio - 1), 3).doubleValue())
                        : percent(Math.abs(ratio - 1)));
    }

    public static String bytes(double bytes) {
        if (bytes < 0.05) {
            return "0 B";
        } else if (bytes < 9.95 && Math.abs(bytes - Math.rint(bytes)) >= 0.05) {
            return fixed(bytes, 1) + " B";
        } else if (bytes < 99_999.5) {
            return String.format(Locale.ROOT, "%,.0f B", bytes);
        }
        return bytes < 999.5e3
                ? digits(bytes / 1e3, 3) + " kB"
                : bytes < 999.5e6 ? digits(bytes / 1e6, 3) + " MB" : digits(bytes / 1e9, 3) + " GB";
    }

    /** A number with so many significant digits, trailing zeros included. */
    public static String digits(double value, int digits) {
        BigDecimal rounded = round(value, digits);
        return rounded.setScale(Math.max(0, rounded.scale() + digits - rounded.precision()), RoundingMode.HALF_UP)
                .toPlainString();
    }

    public static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }

    /** A forecast of a time, no more exact than it can be. */
    public static String roughly(double seconds) {
        if (seconds < 115) {
            return (seconds < 20 ? Math.max(1, Math.round(seconds)) : 5 * Math.round(seconds / 5)) + " s";
        }
        return seconds < 7200 ? Math.round(seconds / 60) + " min" : Math.round(seconds / 3600) + " h";
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static BigDecimal round(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits));
    }
}

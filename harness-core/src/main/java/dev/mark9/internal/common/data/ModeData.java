package dev.mark9.internal.common.data;

import dev.mark9.Mode;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Unit;
import java.util.List;

/**
 * How a case is measured and shown.
 *
 *
 * @param unit the unit of time that was chosen for reports; empty for whichever suits
 * @param calls the calls in a batch
 * @param jmh whether the benchmark is JMH's, whose formats then default to seconds
 * @param rate the calls that are due in a second; 0 if each follows the last
 */
public record ModeData(Mode name, String unit, int threads, int calls, boolean jmh, double rate) {
    public static final ModeData PLAIN = new ModeData(Mode.TIME, "", 1, 1, false);

    /** The parameters that tell a benchmark's cases apart when it has several modes or thread counts. No field can have these names. */
    public static final String MODE_PARAM = "(mode)";

    /** The mode's name in a case that times another's set-up and first call. */
    public static final String STARTUP = "start-up";

    public static final String THREADS_PARAM = "(threads)";

    public static final String RATE_PARAM = "(rate)";

    /** The parameter of a comparison's case that says which JVM it has, and its values. In a run those are part of the variant. */
    public static final String JVM_PARAM = "(jvm)";

    public static final String CLEAN = "clean";
    public static final String DIRTY = "dirty";

    /** The parameter of a comparison that is of one member of a group, or of one percentile. */
    public static final String MEMBER_PARAM = "(member)";

    public ModeData(Mode name, String unit, int threads, int calls, boolean jmh) {
        this(name, unit, threads, calls, jmh, 0);
    }

    public boolean is(Mode mode) {
        return name == mode;
    }

    /** The mode as users spell it. */
    public String label() {
        return Parsers.spell(name);
    }

    /** Whether each sample is one batch. */
    public boolean isBatched() {
        return is(Mode.FIXED_WORK) || is(Mode.COLD_START);
    }

    /** What two cases must have in common for their times to be comparable. */
    public Kind kind() {
        return new Kind(is(Mode.THROUGHPUT) ? Mode.TIME : name, threads, calls, rate);
    }

    /** A mode without its way of being shown. */
    public record Kind(Mode mode, int threads, int calls, double rate) {
        @Override
        public String toString() {
            return List.of(Parsers.spell(mode), threads, calls) + (rate > 0 ? " at " + Parsers.plain(rate) + "/s" : "");
        }
    }

    /** The unit that a throughput is given in, or that JMH's formats give a time in. */
    public Unit unitOr(Unit fallback) {
        return Unit.find(unit).orElse(fallback);
    }

    /** The operations that all threads do in a unit of time, if one takes a thread this long. */
    public double throughput(double nanos) {
        return threads * unitOr(Unit.S).nanos() / nanos;
    }
}

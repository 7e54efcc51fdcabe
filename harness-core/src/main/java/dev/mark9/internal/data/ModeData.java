package dev.mark9.internal.data;

import dev.mark9.Mode;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.Unit;
import java.util.List;

/**
 * How a case is measured and shown.
 *
 * @param name a {@link Mode}, as users spell it
 * @param unit the unit of time that was chosen for reports; empty for whichever suits
 * @param calls the calls in a batch
 * @param jmh whether the benchmark is JMH's, whose formats then default to seconds
 */
public record ModeData(String name, String unit, int threads, int calls, boolean jmh) {
    public static final ModeData PLAIN = new ModeData(Parsers.spell(Mode.TIME), "", 1, 1, false);

    /** The parameters that tell a benchmark's cases apart when it has several modes or thread counts. No field can have these names. */
    public static final String MODE_PARAM = "(mode)";

    public static final String THREADS_PARAM = "(threads)";

    /** The parameter of a comparison that is of one member of a group. */
    public static final String MEMBER_PARAM = "(member)";

    public boolean is(Mode mode) {
        return name.equals(Parsers.spell(mode));
    }

    /** Whether each sample is one batch. */
    public boolean isBatched() {
        return is(Mode.FIXED_WORK) || is(Mode.COLD_START);
    }

    /** What two cases must have in common for their times to be comparable. */
    public List<Object> kind() {
        return List.of(is(Mode.THROUGHPUT) ? Parsers.spell(Mode.TIME) : name, threads, calls);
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

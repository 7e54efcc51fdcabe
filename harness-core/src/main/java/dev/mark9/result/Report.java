package dev.mark9.result;

import java.nio.file.Path;
import java.util.List;

/** All that one run measured: the contents of a result file. {@code toString} gives the command line's tables. */
public interface Report {
    /**
     * The cases.
     *
     * @return their results, in the order of the tables
     */
    List<Result> results();

    /**
     * One case.
     *
     * @param name its whole name, or the end of it after a dot
     * @return its result
     * @throws IllegalArgumentException unless exactly one case has that name
     */
    Result result(String name);

    /**
     * The cases that have a baseline.
     *
     * @return their comparisons
     */
    List<Comparison> comparisons();

    /**
     * How a benchmark's time grows with its numeric parameter.
     *
     * @param name its whole name, or the end of it after a dot
     * @return the fitted law
     * @throws IllegalArgumentException unless exactly one series of four sizes or more has that name
     */
    Scaling scaling(String name);

    /**
     * Writes a result file, which the command line and {@link dev.mark9.Mark9#read} can read.
     *
     * @param file replaced whole or not at all
     */
    void save(Path file);
}

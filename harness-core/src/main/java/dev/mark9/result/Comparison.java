package dev.mark9.result;

/**
 * A candidate set against its baseline. An assertion throws {@link AssertionError} only on firm evidence; when the
 * evidence allows either answer, it tells the harness's {@link dev.mark9.Mark9#onInconclusive handler} and returns.
 */
public interface Comparison {
    /**
     * The baseline.
     *
     * @return its result
     */
    Result baseline();

    /**
     * The candidate.
     *
     * @return its result
     */
    Result candidate();

    /**
     * The candidate's time over the baseline's, both with collector pauses.
     *
     * @return the ratio, with the interval that the verdict used
     */
    Estimate ratio();

    /**
     * What the interval says of the candidate.
     *
     * @return the verdict against {@link #threshold}
     */
    Verdict verdict();

    /**
     * The least difference that counts. In-process a further 15% is allowed, so that 2% becomes 17%, because code that
     * shares one JVM can differ by that much for no reason of its own.
     *
     * @return a share, such as 0.02
     */
    double threshold();

    /**
     * Fails if the candidate is firmly short of being this many times as fast as the baseline.
     *
     * @param factor 1 or more
     * @return this comparison
     */
    Comparison assertFasterBy(double factor);

    /**
     * Fails if the verdict is {@link Verdict#SLOWER}. Mind the {@link #threshold}: in-process it is 17% by default.
     *
     * @return this comparison
     */
    Comparison assertNotSlower();

    /**
     * Fails if the two return different values, each the same every time. Values are compared as values, so a {@code HashMap} equals a {@code TreeMap} with the same
     * entries. Answers that depend on the clock or on chance are inconclusive. That needs fresh JVMs, so what a task captures is serialized.
     *
     * @return this comparison
     */
    Comparison assertSameAnswers();
}

package dev.mark9.result;

/** A reason to doubt a figure. */
public interface Warning {
    /**
     * Its kind.
     *
     * @return an id such as {@code eliminated}
     */
    String id();

    /**
     * What was seen.
     *
     * @return a sentence
     */
    String message();

    /**
     * What to do about it.
     *
     * @return a sentence
     */
    String remedy();
}

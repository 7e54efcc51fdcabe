package dev.mark9.result;

/** A figure with its confidence interval, which is 95% unless set otherwise. */
public interface Estimate {
    /**
     * The figure.
     *
     * @return the best estimate
     */
    double value();

    /**
     * The interval's lower end.
     *
     * @return a number no greater than the value
     */
    double low();

    /**
     * The interval's upper end.
     *
     * @return a number no less than the value
     */
    double high();
}

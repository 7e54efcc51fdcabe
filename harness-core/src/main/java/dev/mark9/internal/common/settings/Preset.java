package dev.mark9.internal.common.settings;

/** Defaults that trade time for precision. An option that is given wins over its preset. */
public enum Preset {
    SMOKE("1s", "3s", "100%"),
    QUICK("2.5s", "7.5s", "5%"),
    DEFAULT("5s", "20s", "2%"),
    THOROUGH("40s", "120s", "0.5%");

    final String maxTime;
    final String compareTime;
    final String precision;

    Preset(String maxTime, String compareTime, String precision) {
        this.compareTime = compareTime;
        this.maxTime = maxTime;
        this.precision = precision;
    }
}

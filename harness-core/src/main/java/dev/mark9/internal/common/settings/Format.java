package dev.mark9.internal.common.settings;

/** The forms in which results can be written. */
public enum Format {
    TEXT("txt"),
    MARKDOWN("md"),
    CSV("csv"),
    GNUPLOT("gp"),
    HTML("html"),
    JSON("json"),
    JUNIT("xml"),
    GITHUB("github.txt"),
    JMH_JSON("jmh.json"),
    JMH_CSV("jmh.csv"),
    JMH_SCSV("jmh.scsv"),
    JMH_LATEX("jmh.tex");

    private final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }
}

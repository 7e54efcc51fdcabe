package dev.mark9.internal.fork.platform;

/**
 * How Mark9 and a {@link TestRunner} talk. Its orders are a file of {@code key=value} entries, each ended by a NUL, which it follows
 * in turn. It answers in another file, with records that begin with one of the numbers here.
 */
public final class TestProtocol {
    /** Entries that choose tests for all later steps: by tag expression, by engine, and by a regular expression for their names. */
    public static final String INCLUDE_TAGS = "includeTags";

    public static final String EXCLUDE_TAGS = "excludeTags";
    public static final String INCLUDE_ENGINE = "includeEngine";
    public static final String EXCLUDE_ENGINE = "excludeEngine";
    public static final String REQUIRE = "require";
    public static final String EXCLUDE = "exclude";

    /** Entries for the next step alone: one of the tests that it is limited to, one to leave out, and its identity hashes. */
    public static final String ONLY = "only";

    public static final String SKIP = "skip";
    public static final String SEED = "seed";

    /** A step, which runs the tests of the class that is its value, or only names them. */
    public static final String RUN = "run";

    public static final String LIST = "list";

    /** A step begins. */
    public static final int STEP = 1;

    /** A test begins, or is listed. Its name follows. */
    public static final int BEGUN = 2;

    /** It has ended. There follow how often its method ran to its end, what it failed with or an empty text, and its dump. */
    public static final int ENDED = 3;

    /** Something of the step has failed outside any test. The failure follows. */
    public static final int BROKEN = 4;

    /** All orders have been followed. */
    public static final int DONE = 5;

    /** The last test has left a thread at work, so this JVM ends, and another should follow the remaining orders. */
    public static final int SPOILT = 6;

    /** Named and not referred to, since they load only beside the JUnit Platform. */
    public static final String RUNNER = TestProtocol.class.getPackageName() + ".TestRunner";

    public static final String BENCHMARK = TestProtocol.class.getPackageName() + ".TestBenchmark";

    private TestProtocol() {}
}

package dev.mark9.internal.fork.platform;

/**
 * How Mark9 and a {@link TestRunner} talk. Its orders are a file of {@code key=value} entries, each ended by a NUL, which it follows
 * in turn. It answers in another file, with records that begin with one of the numbers here.
 */
public final class TestProtocol {
    /** Entries that choose tests for all later steps: by engine, and by a regular expression for their names. */
    public static final String ENGINE = "engine";

    public static final String REQUIRE = "require";
    public static final String EXCLUDE = "exclude";

    /** The work after which a test is cut short, for all later steps. */
    public static final String WORK = "work";

    /** Entries that come before any step: a method in which the clock starts, and a class to load before it does. */
    public static final String ENTRY = "entry";

    public static final String LOAD = "load";

    /** Entries for the next step alone: a test that the build lets run, one that the step is limited to, and one to leave out. */
    public static final String ALLOW = "allow";

    public static final String ONLY = "only";
    public static final String SKIP = "skip";

    /** Likewise its identity hashes, its {@link Way}, and how many calls to time. */
    public static final String SEED = "seed";

    public static final String WAY = "way";
    public static final String CALLS = "calls";

    /** Steps, whose value is a class. They name its tests, count them, count one in a {@link Way#DIRECT} call, and time one. */
    public static final String LIST = "list";

    public static final String COUNT = "count";
    public static final String REPLAY = "replay";
    public static final String TIME = "time";

    /** A step begins. */
    public static final int STEP = 1;

    /** A test begins, or is listed. Its name follows. */
    public static final int BEGUN = 2;

    /** It has been counted. There follow its name, how often its method ran to its end, and its counts. */
    public static final int COUNTED = 3;

    /** It has failed. There follow its name, 1 if counting may be the cause, and what it failed with. */
    public static final int FAILED = 4;

    /** All orders have been followed. */
    public static final int DONE = 5;

    /** The last test has left a thread at work, so this JVM ends, and another should follow the remaining orders. */
    public static final int SPOILT = 6;

    /** It has been timed. There follow its name and the nanoseconds of a call. */
    public static final int TIMED = 7;

    /** Stands for the method, in the name of what a class does outside its tests. */
    public static final String SETUP = "(setup)";

    /** Named and not referred to, since they load only beside the JUnit Platform. */
    public static final String RUNNER = TestProtocol.class.getPackageName() + ".TestRunner";

    public static final String BENCHMARK = TestProtocol.class.getPackageName() + ".TestBenchmark";

    public static final String SUITE = TestProtocol.class.getPackageName() + ".SuiteBenchmark";

    private TestProtocol() {}

    public static String setUpOf(String className) {
        return className.replace('$', '.') + "." + SETUP;
    }
}

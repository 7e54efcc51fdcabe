package dev.mark9.internal.fork.grow;

/** What a fork that grows inputs can be asked. A command and its answer are both lists of words, and a shape is one word. */
public final class GrowProtocol {
    /** Named and not referred to, since it loads only beside the JUnit Platform. */
    public static final String GROWER = "dev.mark9.internal.fork.platform.Grower";

    /** Followed by a file of a test runner's orders. It arms the guard and runs those tests. The answer has the tests that the guard has refused something. */
    public static final String RECORD = "record";

    /** Followed by the methods to watch. The answer has, for each seed, its shape and the share of its work that is in those. */
    public static final String SEEDS = "seeds";

    /** Followed by shapes. The answer has the names of each one's calls. */
    public static final String SIGNATURES = "signatures";

    /**
     * Followed by the work that a replay may do, and then by shapes, each with its numbers of copies, parted by spaces. The answer has two words for
     * each shape: how each replay ended and its work, and the places of the last with their work.
     */
    public static final String COUNT = "count";

    /** Followed by the work, a shape and its copies. The answer is the replay's dump, in Base64. */
    public static final String DUMP = "dump";

    /** Followed by a shape and its copies, in a fork that does not count. The answer has how it ended, its nanoseconds, and the frames of its fault. */
    public static final String TIME = "time";

    /** Followed by a shape and some copies. The answer has its input in a few words, and then its statements. */
    public static final String SOURCE = "source";

    private GrowProtocol() {}
}

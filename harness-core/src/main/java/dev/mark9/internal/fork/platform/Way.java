package dev.mark9.internal.fork.platform;

/** How a test can be run again, the quickest first. */
public enum Way {
    /** Mark9 makes the calls that the framework made for it: of its constructor, its set-up, its method and its teardown. */
    DIRECT,
    /** Its engine runs it, alone if it passes so and otherwise with its class. */
    ENGINE,
    /** It runs once in each JVM, alone. It takes too long to find out what a second run would do. */
    ONCE,
    /** Its class runs once in each JVM, since the test fails or does other work the second time. */
    FRESH,
    /** It runs once in each JVM, alone, and the clock also runs in the project's initialisers and in the set-up of its class. */
    STARTUP;

    public boolean needsFreshJvm() {
        return this != DIRECT && this != ENGINE;
    }
}

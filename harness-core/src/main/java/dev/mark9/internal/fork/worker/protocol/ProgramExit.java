package dev.mark9.internal.fork.worker.protocol;

/** What a program's main method and the counting JDK agree on. It is a class of its own, since each of those is packed with all that it names. */
public final class ProgramExit {
    /** While this system property is set, {@code System.exit} in a counting fork only puts its status there, and throws. */
    public static final String PROPERTY = "dev.mark9.exit";

    private ProgramExit() {}
}

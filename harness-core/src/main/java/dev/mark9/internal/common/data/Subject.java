package dev.mark9.internal.common.data;

/**
 * Something that differs between the sides of a comparison. A verdict is on these, and cases are only the workloads that run them.
 *
 * @param name {@code pkg.Class.name} for a method, and {@code jsoup 1.12.2 to 1.15.3} for a dependency. Overloads share theirs.
 * @param methods how many methods differ in it
 */
public record Subject(Kind kind, String name, int methods) {
    /** What has changed. */
    public enum Kind {
        METHOD,
        /** A class's static initialiser. */
        INITIALISER,
        /** What a class declares beside its code, such as its fields and its supertypes; or that it exists. */
        CLASS,
        /** A file on the class path. */
        RESOURCE,
        /** Any other file of the checkout, which code may read by its path. */
        FILE,
        DEPENDENCY
    }

    /** Whether it is worth saying that nothing has run it. Most changed files are not for code to read, and a class has no time of its own. */
    public boolean needsWorkload() {
        return kind != Kind.FILE && kind != Kind.CLASS;
    }

    public boolean isMethod() {
        return kind == Kind.METHOD || kind == Kind.INITIALISER;
    }
}

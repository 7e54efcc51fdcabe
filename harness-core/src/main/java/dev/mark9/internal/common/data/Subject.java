package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that differs between the sides of a comparison. A verdict is on these, and cases are only the workloads that run them.
 *
 * @param name {@code pkg.Class.name} for a method, and {@code jsoup 1.12.2 to 1.15.3} for a dependency. Overloads share theirs.
 * @param methods how many methods differ in it
 * @param outgrown null unless it is such a method
 */
public record Subject(
        Kind kind,
        String name,
        int methods,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Outgrown outgrown) {
    /** A method whose code has grown past one of HotSpot's limits, from so many bytes to so many. */
    public record Outgrown(int before, int after) {
        /** It compiles no longer method, and inlines no longer one however hot. */
        private static final int COMPILED = 8000;

        private static final int INLINED = 325;

        public static Optional<Outgrown> of(int before, int after) {
            return Optional.of(new Outgrown(before, after))
                    .filter(each -> each.isInterpreted() || (before <= INLINED && after > INLINED));
        }

        public boolean isInterpreted() {
            return before <= COMPILED && after > COMPILED;
        }

        /** What has happened, in words that follow the method's name. */
        public String describe() {
            return String.format(
                    Locale.ROOT,
                    "has grown from %,d to %,d bytes, and HotSpot's JIT %s no method of more than %,d.",
                    before,
                    after,
                    isInterpreted() ? "compiles" : "inlines",
                    isInterpreted() ? COMPILED : INLINED);
        }
    }

    public Subject(Kind kind, String name, int methods) {
        this(kind, name, methods, null);
    }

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

    /** Whether running it at start-up is what it is there for. Any other method that only a set-up runs has not been measured. */
    public boolean belongsToStartup() {
        return kind == Kind.INITIALISER || name.endsWith(".<init>");
    }
}

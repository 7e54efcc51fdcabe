package dev.mark9.internal.define.discovery;

import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.objectweb.asm.tree.ClassNode;

/** Reads one family of annotations into the model. */
public interface FrontEnd {
    /** The annotation that marks a benchmark. */
    String marker();

    /** The benchmarks of a class that declares or inherits some. */
    List<Definition> read(ClassNode type, List<Problem> problems);

    /** What any class asks of the JIT. */
    List<CompilerHint> hints(ClassNode type);

    /** What its benchmarks ask of the JIT, whichever class they are in. */
    default List<CompilerHint> commonHints() {
        return List.of();
    }

    /** Whether its own tools wrote this class. */
    default boolean isGenerated(String internalName) {
        return false;
    }

    /** Tells the benchmarks' classes by their names, if its own tools have left a complete list on the class path. */
    default Optional<Predicate<String>> listedClasses(ClassPath path) {
        return Optional.empty();
    }
}

package dev.mark9.internal.discover;

import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.Hint;
import java.util.List;
import org.objectweb.asm.tree.ClassNode;

/** Reads one family of annotations into the model. */
interface FrontEnd {
    /** The annotation that marks a benchmark. */
    String marker();

    /** The benchmarks of a class that declares or inherits some. */
    List<Definition> read(ClassNode type, List<Problem> problems);

    /** What any class asks of the JIT. */
    List<Hint> hints(ClassNode type);
}

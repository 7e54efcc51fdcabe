package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What {@code watch} watches, as it is at one moment. An earlier moment is known by its {@link #id}. */
interface Watched extends AutoCloseable {
    String id();

    /** Those in which a save may come. */
    Set<Path> folders();

    /** The names of the files that differ from an earlier moment. */
    List<String> editsSince(String earlier);

    /** How many cases it has. */
    int cases();

    /** Compares it with an earlier moment. */
    RunData compare(String earlier, Pipeline pipeline);

    /** A change since an earlier moment, with the text of its lines where that is known. */
    WorkChange withSources(WorkChange work, String earlier);

    /** Keeps its edits under a name that does not exist yet, and gives the command that brings them back. */
    String keep(Path name) throws IOException;

    @Override
    void close();
}

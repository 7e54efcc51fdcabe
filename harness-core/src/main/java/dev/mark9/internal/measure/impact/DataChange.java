package dev.mark9.internal.measure.impact;

import java.nio.file.Path;
import java.util.Set;

/**
 * The files of a checkout, outside its class path, of which each side has its own.
 *
 * @param workTree the checkout's folder, where they are as the new side has them
 * @param files their names, relative to that
 */
public record DataChange(Path workTree, Set<Path> files) {
    public static final DataChange NONE = new DataChange(Path.of(""), Set.of());
}

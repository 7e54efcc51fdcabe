package dev.mark9.internal.checkout.project;

import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files, other than compiled sources, in which the work tree differs from a commit. Code may read any of them by its path, so they
 * are part of the change, and each side needs a folder in which they are its own.
 *
 * @param root the work tree's folder
 * @param changed the files, relative to that
 */
record DataFiles(Path root, Set<Path> changed) {
    /** Folders of tools, which can hold a great many files. */
    private static final Pattern OF_TOOLS = Pattern.compile("\\..*|node_modules|target|build");

    /** Finds them. A source file that no class of today's build comes from is data, as a parser's input is. */
    static DataFiles since(String commit, Checkout checkout, Build today) {
        Set<String> compiled = BenchmarkCode.sourceFiles(today.modules().stream()
                .flatMap(module -> module.output().stream())
                .toList());
        return new DataFiles(
                checkout.git.root(),
                checkout.changedSince(commit).stream()
                        .filter(file -> !compiled.contains(file.getFileName().toString()) && !Files.isDirectory(file))
                        .map(checkout.git.root()::relativize)
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    DataFiles only(Predicate<Path> wanted) {
        return new DataFiles(root, changed.stream().filter(wanted).collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Makes a likeness of the work tree out of links, with the files that git ignores too, and returns it. */
    Path mirror(Path copy) throws IOException {
        Files.createDirectories(copy.getParent());
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                Path name = root.relativize(folder);
                if (folder.equals(root)
                        || changed.stream().anyMatch(file -> file.startsWith(name))
                        || !(OF_TOOLS.matcher(folder.getFileName().toString()).matches() || copy.startsWith(folder))) {
                    Files.createDirectory(copy.resolve(name));
                    return FileVisitResult.CONTINUE;
                }
                Files.createSymbolicLink(copy.resolve(name), folder);
                return FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Path link = copy.resolve(root.relativize(file));
                if (attributes.isSymbolicLink()) {
                    Files.copy(file, link, LinkOption.NOFOLLOW_LINKS);
                    return FileVisitResult.CONTINUE;
                }
                try {
                    // Code that walks a folder passes over symbolic links.
                    Files.createLink(link, file);
                } catch (FileSystemException e) {
                    Files.createSymbolicLink(link, file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException cause) {
                return FileVisitResult.CONTINUE; // a fork could not read it either
            }
        });
        return copy;
    }

    /** Puts the files, in a copy of the work tree, as an earlier build has them. Those that it lacks are deleted. */
    void restore(Build then, Path copy) throws IOException {
        for (Path name : changed) {
            // A link on the way would lead out of the copy, and perhaps into the work tree.
            if (Stream.iterate(name.getParent(), Objects::nonNull, Path::getParent)
                    .anyMatch(folder -> Files.isSymbolicLink(copy.resolve(folder)))) {
                continue;
            }
            Workspace.delete(copy.resolve(name));
            if (Files.exists(then.root().resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                Copies.ofFolder(then.root().resolve(name), copy.resolve(name));
            }
        }
    }
}

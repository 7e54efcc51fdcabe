package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Copies a commit or the work tree into a folder where a build may do as it likes. The copy is a repository of its own that
 * borrows the user's objects, because many builds ask git for their version.
 */
final class Copies {
    static final String SUBMODULE = "160000 ";

    private Copies() {}

    static void ofCommit(Git git, String commit, Path copy) throws IOException {
        Map<String, String> index = repository(git, commit, copy);
        git.text(
                index,
                "-c",
                "core.sparseCheckout=false",
                "checkout-index",
                "--all",
                "--prefix=" + copy + File.separator);
        // The work tree may hold only a pointer to a large file. Both sides must have the same.
        Set<String> changed = Set.copyOf(git.changedSince(commit));
        for (String name : git.largeFiles()) {
            if (!changed.contains(name) && Files.isRegularFile(git.root().resolve(name))) {
                Files.copy(git.root().resolve(name), copy.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        for (String entry : git.names("ls-tree", "-r", "-z", commit)) {
            String name = entry.substring(entry.indexOf('\t') + 1);
            if (entry.startsWith(SUBMODULE)
                    && Files.exists(git.root().resolve(name).resolve(".git"))) {
                Git submodule = new Git(git.root().resolve(name));
                String wanted = entry.split("[ \t]", -1)[2];
                if (submodule.find(wanted).isEmpty()) {
                    throw new BuildFailed("the clone of the submodule " + name + " lacks the commit " + wanted
                            + ". Run 'git fetch origin " + wanted + "' in it.");
                }
                ofCommit(submodule, wanted, copy.resolve(name));
            }
        }
    }

    /** Leaves out what git ignores, and any file that is unwanted. */
    static void ofWorkTree(Git git, Path copy, Predicate<Path> unwanted) throws IOException {
        List<String> names = git.files();
        repository(git, git.commit("HEAD"), copy);
        for (String name : names.stream()
                .filter(each -> !unwanted.test(git.root().resolve(each)))
                .toList()) {
            Path file = git.root().resolve(name);
            if (Files.isRegularFile(file) || Files.isSymbolicLink(file)) {
                Files.createDirectories(copy.resolve(name).getParent());
                Files.copy(file, copy.resolve(name), LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
            } else if (Files.exists(file.resolve(".git"))
                    && new Git(file).find("HEAD").isPresent()) {
                ofWorkTree(new Git(file), copy.resolve(name), unwanted);
            }
        }
    }

    /** Copies a file, or a folder with all that is in it. Links stay links. */
    static void ofFolder(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        to.resolve(from.relativize(file)),
                        LinkOption.NOFOLLOW_LINKS,
                        StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    /** Copies by hard links. The copy's files must only ever be replaced, and never written to. */
    static void linked(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    Files.createLink(copy, file);
                } else {
                    Files.copy(file, copy, LinkOption.NOFOLLOW_LINKS);
                }
            }
        }
    }

    /** Makes the repository, and returns the environment in which the user's git works on the copy's index. */
    private static Map<String, String> repository(Git git, String commit, Path copy) throws IOException {
        Path own = Files.createDirectories(copy).resolve(".git");
        new Git(copy)
                .text(
                        Map.of("GIT_DEFAULT_REF_FORMAT", "files"),
                        "init",
                        "--quiet",
                        "--template=",
                        "--object-format="
                                + git.text("rev-parse", "--show-object-format").strip());
        Files.writeString(
                Files.createDirectories(own.resolve("objects/info")).resolve("alternates"),
                git.inRepository("objects") + "\n"
                        + git.objects().map(folder -> folder + "\n").orElse(""));
        Files.writeString(
                own.resolve("packed-refs"),
                git.text(
                        "for-each-ref",
                        "--format=%(objectname) %(refname)",
                        "refs/tags",
                        "refs/remotes",
                        "refs/heads"));
        Files.writeString(own.resolve("HEAD"), commit + "\n");
        if (Files.exists(git.inRepository("shallow"))) {
            Files.copy(git.inRepository("shallow"), own.resolve("shallow"));
        }
        Map<String, String> index =
                Map.of("GIT_INDEX_FILE", own.resolve("index").toString());
        git.readTree(index, commit);
        return index;
    }
}

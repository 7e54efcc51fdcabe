package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.plan.Differences;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a git repository. None of its commands writes to that repository.
 *
 * @param objects a folder that takes the objects of {@link Snapshots}, which only this instance then knows
 */
public record Git(Path root, Optional<Path> objects) {
    /** A hook sets them, and they would point every git command of a build at the user's repository. */
    static final List<String> LOCATION_VARIABLES =
            List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX");

    private static final String DEEPEN =
            "This clone is shallow: run 'git fetch --unshallow', or in GitHub Actions give the checkout 'fetch-depth: 0'.";

    /** The status of a process that a signal has ended is above this. */
    private static final int SIGNALLED = 128;

    private record Answer(int status, String out, String err) {}

    Git(Path root) {
        this(root, Optional.empty());
    }

    /** The same repository, with a folder for snapshots. */
    Git withObjectsIn(Path folder) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("info")).resolve("alternates"), inRepository("objects") + "\n");
        return new Git(root, Optional.of(folder));
    }

    /** One of the repository's own files. */
    Path inRepository(String name) {
        return root.resolve(new Git(root).text("rev-parse", "--git-path", name).strip())
                .normalize();
    }

    /** Fills the index that an environment names with a commit's files. */
    void readTree(Map<String, String> environment, String commit) {
        text(
                environment,
                "-c",
                "core.splitIndex=false",
                "-c",
                "core.sparseCheckout=false",
                "read-tree",
                "--no-recurse-submodules",
                commit);
    }

    /** A commit's files: for each name, its mode and the id of its content. */
    Map<String, String> tree(String commit) {
        return names("ls-tree", "-r", "-z", commit).stream()
                .map(entry -> entry.split("\t", 2))
                .collect(Collectors.toMap(entry -> entry[1], entry -> entry[0], (first, again) -> first, TreeMap::new));
    }

    /** Writes what takes one commit to another, for {@code git apply}. */
    public void writePatch(String from, String to, Path file) {
        text("diff-tree", "-p", "--binary", "--no-ext-diff", "--output=" + file.toAbsolutePath(), from, to);
    }

    /** The names of the files in which two commits differ. */
    public List<String> differing(String commit, String other) {
        return names("diff-tree", "-r", "-z", "--name-only", commit, other);
    }

    /**
     * The checkout that a folder is in.
     *
     * @throws BadInput if there is none
     */
    public static Git around(Path folder) {
        Answer top = new Git(folder).ask(Map.of(), "rev-parse", "--show-toplevel");
        if (top.status != 0) {
            throw new BadInput(folder + " is not in a git checkout ("
                    + top.err.lines().findFirst().orElse("")
                    + "). Run Mark9 in the project's folder, or name the jars or folders to measure.");
        }
        Git git = new Git(Path.of(top.out.strip()));
        if (git.find("HEAD").isEmpty()) {
            throw new BadInput("The checkout around " + folder
                    + " has no commit yet. Commit the project, or name the jars or folders to measure.");
        }
        return git;
    }

    /**
     * The commit that a ref names. A branch that only {@code origin} has counts too, as in most CI checkouts.
     *
     * @throws BadInput if there is none
     */
    public String commit(String ref) {
        return find(ref).or(() -> find("origin/" + ref)).orElseThrow(() -> {
            List<String> known = lines("for-each-ref", "--format=%(refname:short)");
            return new BadInput("git knows no commit '" + ref + "'."
                    + (known.isEmpty() ? "" : " It has " + Differences.some(known) + ".")
                    + " If it is a branch that this clone lacks, run "
                    + Shell.line(List.of("git", "fetch", "origin", ref + ":refs/remotes/origin/" + ref)) + " first."
                    + (isShallow() ? " " + DEEPEN : ""));
        });
    }

    Optional<String> find(String ref) {
        Answer answer = ask(Map.of(), "rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
        return answer.status == 0 ? Optional.of(answer.out.strip()) : Optional.empty();
    }

    /**
     * The latest commit that two refs share.
     *
     * @throws BadInput if this clone has none
     */
    public String mergeBase(String ref, String other) {
        return commonAncestor(commit(ref), commit(other))
                .orElseThrow(() -> new BadInput(ref + " and " + other + " have no commit in common here. "
                        + (isShallow() ? DEEPEN : "Name a ref that this branch was made from.")));
    }

    public Optional<String> commonAncestor(String commit, String other) {
        Answer answer = ask(Map.of(), "merge-base", commit, other);
        return answer.status == 0 ? Optional.of(answer.out.strip()) : Optional.empty();
    }

    /** The commits from one to a descendant of it, both included. At a merge the line keeps to the first parent that descends from the start. */
    public List<String> ancestryPath(String from, String to) {
        Map<String, List<String>> parents = new HashMap<>();
        for (String entry : lines("rev-list", "--ancestry-path", "--parents", from + ".." + to)) {
            List<String> commits = List.of(entry.split(" ", -1));
            parents.put(commits.get(0), commits.subList(1, commits.size()));
        }
        Deque<String> line = new ArrayDeque<>(List.of(to));
        while (parents.containsKey(line.element())) {
            line.push(Objects.requireNonNull(parents.get(line.element())).stream()
                    .filter(parent -> parent.equals(from) || parents.containsKey(parent))
                    .findFirst()
                    .orElseThrow());
        }
        return List.copyOf(line);
    }

    public List<String> parents(String commit) {
        return lines("rev-parse", commit + "^@");
    }

    /** The first line of a commit's message. */
    public String subject(String commit) {
        return text("log", "-1", "--no-show-signature", "--format=%s", commit).strip();
    }

    /** The values of a trailer in the messages of the commits that come after one, up to another. */
    public List<String> trailers(String key, String after, String upTo) {
        return lines("log", "--format=%B", after + ".." + upTo).stream()
                .filter(line -> line.regionMatches(true, 0, key + ":", 0, key.length() + 1))
                .map(line -> line.substring(key.length() + 1).strip())
                .toList();
    }

    /** The files of the work tree that git tracks or could, relative to the root. A submodule is one entry. */
    List<String> files() {
        return names("ls-files", "-z", "--cached", "--others", "--exclude-standard");
    }

    List<String> untracked() {
        return names("ls-files", "-z", "--others", "--exclude-standard");
    }

    /** The tracked files that have changed since a commit, in later commits or in the work tree. */
    List<String> changedSince(String commit) {
        return Stream.of(
                        differing(commit, "HEAD").stream(),
                        names(
                                        "status",
                                        "--porcelain",
                                        "-z",
                                        "--no-renames",
                                        "--untracked-files=no",
                                        "--ignore-submodules=none")
                                .stream()
                                .map(entry -> entry.substring("XY ".length())),
                        // git status does not look at a file that is marked skip-worktree or assume-unchanged.
                        names("ls-files", "-z", "-v").stream()
                                .filter(entry -> entry.matches("(?s)[Sa-z] .*"))
                                .map(entry -> entry.substring("S ".length()))
                                .filter(name -> Files.exists(root.resolve(name))))
                .flatMap(names -> names)
                .toList();
    }

    /** The files that have been renamed since a commit: the name that each had, by the one that it has. The flag says how alike the two must be. */
    Map<String, String> renamedSince(String commit, String likeness) {
        String[] fields = text("diff-index", "--cached", "-z", likeness, "--diff-filter=R", "--name-status", commit)
                .split("\0", -1);
        Map<String, String> renamed = new TreeMap<>();
        for (int i = 0; i + 2 < fields.length; i += 3) {
            renamed.put(fields[i + 2], fields[i + 1]);
        }
        return renamed;
    }

    /** Whether a source file of a commit, in a folder, has a match of an extended regular expression. */
    boolean has(String commit, Path folder, String regex) {
        return new Git(folder, objects)
                        .ask(Map.of(), "grep", "-q", "-E", regex, commit, "--", "*.java", "*.kt", "*.scala", "*.groovy")
                        .status
                == 0;
    }

    /** The files whose content is kept in git LFS, and may or may not have been fetched. */
    List<String> largeFiles() {
        return names("ls-files", "-z", "--", ":(attr:filter=lfs)");
    }

    /** What a commit does not fix: how much of each large file is here, and which submodules are. */
    List<String> fetchedContent() {
        return Stream.concat(
                        largeFiles().stream()
                                .map(name ->
                                        name + " " + root.resolve(name).toFile().length()),
                        names("ls-files", "-z", "--stage").stream()
                                .filter(entry -> entry.startsWith(Copies.SUBMODULE))
                                .map(entry -> entry.substring(entry.indexOf('\t') + 1))
                                .filter(name -> Files.exists(root.resolve(name).resolve(".git"))))
                .toList();
    }

    private boolean isShallow() {
        return text("rev-parse", "--is-shallow-repository").strip().equals("true");
    }

    List<String> names(String... arguments) {
        return Stream.of(text(arguments).split("\0", -1))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private List<String> lines(String... arguments) {
        return text(arguments).lines().toList();
    }

    String text(String... arguments) {
        return text(Map.of(), arguments);
    }

    String text(Map<String, String> environment, String... arguments) {
        Answer answer = ask(environment, arguments);
        if (answer.status != 0) {
            throw new BadInput(
                    "git " + Shell.line(List.of(arguments)) + " failed in " + root + ": " + answer.err.strip());
        }
        return answer.out;
    }

    private Answer ask(Map<String, String> environment, String... arguments) {
        List<String> command = new ArrayList<>(
                List.of("git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="));
        Collections.addAll(command, arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
        LOCATION_VARIABLES.forEach(builder.environment()::remove);
        objects.ifPresent(folder -> builder.environment().put("GIT_OBJECT_DIRECTORY", folder.toString()));
        builder.environment().putAll(environment);
        try {
            Process git = builder.start();
            git.getOutputStream().close();
            FutureTask<byte[]> err = new FutureTask<>(git.getErrorStream()::readAllBytes);
            new Thread(err, "mark9-git").start();
            String out = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (git.waitFor() > SIGNALLED) {
                Shutdown.checkAfterChild();
            }
            return new Answer(git.exitValue(), out, new String(err.get(), StandardCharsets.UTF_8));
        } catch (IOException | ExecutionException e) {
            throw new BadInput("Cannot run git, which must be on the PATH: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for git");
        }
    }

    /** The name of a ref's branch, or else of some branch that is at its commit; empty if there is none. */
    public String branchAt(String ref) {
        String named = text("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", ref)
                .strip();
        return Stream.concat(
                        Stream.of(named),
                        text(
                                        "for-each-ref",
                                        "--format=%(refname)",
                                        "--points-at=" + commit(ref),
                                        "refs/heads",
                                        "refs/remotes")
                                .lines())
                .filter(name -> name.startsWith("refs/") && !name.endsWith("/HEAD"))
                .map(name -> name.replaceFirst("^refs/\\w+/", ""))
                .findFirst()
                .orElse("");
    }
}

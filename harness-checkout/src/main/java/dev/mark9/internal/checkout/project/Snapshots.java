package dev.mark9.internal.checkout.project;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes commits of the work tree, on top of {@code HEAD}, in a folder of objects that the repository does not know. */
final class Snapshots {
    private static final int FILES_PER_COMMAND = 100;

    private Snapshots() {}

    /** A commit that has these files as they are now. The same content always gives the same commit. */
    static String of(Git git, List<Path> files) {
        String head = git.commit("HEAD");
        if (files.isEmpty()) {
            return head;
        }
        Path index = git.objects().orElseThrow().resolve("index-" + UUID.randomUUID());
        Map<String, String> environment = new HashMap<>(Map.of("GIT_INDEX_FILE", index.toString()));
        Stream.of("GIT_AUTHOR_", "GIT_COMMITTER_")
                .forEach(role -> environment.putAll(Map.of(
                        role + "NAME",
                        "Mark9",
                        role + "EMAIL",
                        "mark9@invalid",
                        role + "DATE",
                        "2000-01-01T00:00:00Z")));
        git.readTree(environment, head);
        for (int from = 0; from < files.size(); from += FILES_PER_COMMAND) {
            git.text(
                    environment,
                    Stream.concat(
                                    Stream.of(
                                            "-c",
                                            "core.splitIndex=false",
                                            "-c",
                                            "core.safecrlf=false",
                                            "update-index",
                                            "--add",
                                            "--remove",
                                            "--replace",
                                            "--"),
                                    files.stream()
                                            .skip(from)
                                            .limit(FILES_PER_COMMAND)
                                            .map(file ->
                                                    git.root().relativize(file).toString()))
                            .toArray(String[]::new));
        }
        String tree = git.text(environment, "write-tree", "--missing-ok").strip();
        index.toFile().delete();
        return git.text(environment, "commit-tree", "--no-gpg-sign", "-p", head, "-m", "The work tree", tree)
                .strip();
    }
}

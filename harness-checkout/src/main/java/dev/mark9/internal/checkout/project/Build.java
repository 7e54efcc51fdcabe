package dev.mark9.internal.checkout.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A built copy of the project.
 *
 * @param root the folder of the whole checkout's copy
 * @param project the project's folder in that
 */
record Build(Path root, Path project, List<BuiltModule> modules, List<String> notices) {
    /** The file in the project's folder that has a line for each thing about the build that limits a verdict. */
    static final String NOTICES = "mark9-notices.txt";

    static Build in(Path root, Path project) throws IOException {
        Path notices = project.resolve(NOTICES);
        return new Build(
                root,
                project,
                BuiltModule.read(project),
                Files.exists(notices) ? Files.readAllLines(notices) : List.of());
    }

    Optional<BuiltModule> find(String folder, String sourceSet) {
        return modules.stream()
                .filter(module ->
                        module.folder().equals(folder) && module.sourceSet().equals(sourceSet))
                .findFirst();
    }

    /** Whether it made a class path entry, as opposed to downloading it. */
    boolean made(Path entry) {
        return entry.startsWith(root);
    }
}

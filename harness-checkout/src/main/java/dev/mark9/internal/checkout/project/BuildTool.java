package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A way to compile a copy of a project, after which its folder has a {@link BuiltModule#FILE}. */
interface BuildTool {
    /**
     * What to build.
     *
     * @param modules folders, relative to the project's; those that a copy lacks are passed over
     * @param sources files that have benchmarks, likewise relative
     * @param ofWorkTree whether today's benchmarks are to come from it
     * @param ofTests whether the files have tests instead, and the build is to start those
     */
    record Request(List<String> modules, List<String> sources, boolean ofWorkTree, boolean ofTests) {}

    /**
     * Compiles.
     *
     * @throws BuildFailed if that does not work
     */
    void build(Path project, Request request, BuildRunner runner) throws IOException;

    /**
     * Downloads libraries from where the build of a copy gets its own.
     *
     * @param coordinates each as {@code group:artifact:version}
     * @param scratch an empty folder
     * @return their jars, and those that they need
     * @throws BuildFailed if that does not work
     */
    List<Path> fetch(List<String> coordinates, String module, Path project, Path scratch, BuildRunner runner)
            throws IOException;

    /** The folder of the module that a source file belongs to. */
    default String moduleOf(Path project, String source) {
        Path folder = project.resolve(source).getParent();
        while (folder != null && !folder.equals(project) && !isModule(folder)) {
            folder = folder.getParent();
        }
        return project.relativize(Objects.requireNonNull(folder)).toString().replace(File.separatorChar, '/');
    }

    boolean isModule(Path folder);
}

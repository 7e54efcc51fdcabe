package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassPath;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the libraries on a class path that are published releases of the checkout's own modules. */
final class Releases {
    private static final Pattern MAIN_SOURCE = Pattern.compile("(?:.*/)?src/(?:main|\\w+Main)/\\w+/(.*)\\.\\w+");

    /** The class files that each module's main sources give, by its folder. */
    private final Map<String, Set<String>> classes = new TreeMap<>();

    Releases(Checkout checkout) {
        for (String name : checkout.git.files()) {
            Path file = checkout.git.root().resolve(name);
            Matcher source = MAIN_SOURCE.matcher(name);
            if (Checkout.isSource(name)
                    && file.startsWith(checkout.folder)
                    && source.matches()
                    && !name.endsWith("-info.java")) {
                classes.computeIfAbsent(checkout.moduleOf(file), module -> new HashSet<>())
                        .add(source.group(1) + ".class");
            }
        }
    }

    /** The module that a library is a release of. A library counts as one if it has half of a module's classes. */
    Optional<String> moduleOf(Path library) {
        Set<String> files = ClassPath.classFiles(library);
        return classes.entrySet().stream()
                .filter(module ->
                        2 * module.getValue().stream().filter(files::contains).count()
                                >= module.getValue().size())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}

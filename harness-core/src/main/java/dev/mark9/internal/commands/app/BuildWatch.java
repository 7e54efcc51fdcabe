package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Notices when a plan's class path changes under it, which would mix two builds in one figure. */
final class BuildWatch {
    private final List<Path> entries;
    private final List<Path> workPaths;
    private final Map<Path, ClassPathContents> contents = new LinkedHashMap<>();
    private final Set<Path> mentioned = new HashSet<>();
    private final Console console;
    private Map<Path, String> stamps;

    /** The class path has changed. */
    static final class Rebuilt extends RuntimeException {
        private static final long serialVersionUID = 1;

        Rebuilt(Path entry) {
            super(
                    entry
                            + " changed during the run, so the run stopped before it could mix two builds. Run it again, and build nothing meanwhile.");
        }
    }

    BuildWatch(Plan plan, Settings settings, Console console) {
        this.console = console;
        workPaths = settings.workPaths();
        entries = plan.cases().stream()
                .map(each -> each.side().classPath())
                .distinct()
                .flatMap(path -> ClassPath.expand(path).stream())
                .distinct()
                .toList();
        stamps = stamps();
        entries.forEach(entry -> contents.put(entry, read(entry)));
    }

    /** A checksum of the files that are not classes. */
    String resources() {
        return Checksum.ofTexts(contents.values().stream()
                .flatMap(each -> each.files().entrySet().stream())
                .filter(file ->
                        !file.getKey().endsWith(".class") || file.getKey().startsWith(ClassPathContents.VERSIONS))
                .map(file -> file.getKey() + file.getValue().checksum()));
    }

    /**
     * Looks at sizes and times, and at content only if those have moved.
     *
     * @throws Rebuilt if a jar or a class has changed
     */
    void check() {
        Map<Path, String> now = stamps();
        for (Path entry : entries) {
            if (!Objects.equals(now.get(entry), stamps.get(entry))) {
                compare(entry);
            }
        }
        stamps = now;
    }

    private void compare(Path entry) {
        ClassPathContents before = Objects.requireNonNull(contents.get(entry));
        List<String> changed;
        try {
            changed = before.differingFrom(read(entry));
        } catch (BadInput e) {
            throw new Rebuilt(entry); // it is being written
        }
        if (changed.stream().anyMatch(name -> name.endsWith(".class") || !Files.isDirectory(entry))) {
            throw new Rebuilt(entry);
        }
        // A benchmark may write beside its own resources, so this is no reason to stop.
        changed.stream()
                .filter(before.files()::containsKey)
                .findFirst()
                .filter(name -> mentioned.add(entry))
                .ifPresent(name -> console.say(entry.resolve(name)
                        + " changed during the run. Unless a benchmark wrote it, the figures mix two builds."));
    }

    private ClassPathContents read(Path entry) {
        return ClassPathContents.ofEntry(entry, workPaths);
    }

    private Map<Path, String> stamps() {
        Map<Path, String> all = new HashMap<>();
        for (Path entry : entries) {
            try {
                StringBuilder stamp = new StringBuilder();
                for (Path file :
                        Files.isDirectory(entry) ? ClassPathContents.filesIn(entry, workPaths) : List.of(entry)) {
                    BasicFileAttributes seen = Files.readAttributes(file, BasicFileAttributes.class);
                    stamp.append(file.getFileName())
                            .append(seen.size())
                            .append(seen.lastModifiedTime().to(TimeUnit.NANOSECONDS))
                            .append(seen.fileKey());
                }
                all.put(entry, stamp.toString());
            } catch (IOException e) {
                // It is being replaced, and having no stamp shows that.
            }
        }
        return all;
    }
}

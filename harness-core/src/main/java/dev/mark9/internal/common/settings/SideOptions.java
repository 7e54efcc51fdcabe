package dev.mark9.internal.common.settings;

import java.nio.file.Path;
import java.util.List;

/** The options that are for one side of a comparison. */
public record SideOptions(Option<String> classPath, Option<Path> jvm, Option<String> jvmArgs) {
    public static final SideOptions OLD = new SideOptions(Options.OLD_CP, Options.OLD_JVM, Options.OLD_JVM_ARG);
    public static final SideOptions NEW = new SideOptions(Options.NEW_CP, Options.NEW_JVM, Options.NEW_JVM_ARG);

    public List<Option<?>> all() {
        return List.of(classPath, jvm, jvmArgs);
    }
}

package dev.mark9.internal.define.discovery;

import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Tells, without loading it, whether a type is a {@code Future} or a {@code CompletionStage}. */
public final class FutureTypes {
    private static final Set<String> OF_JDK = Set.of(
            "java/util/concurrent/Future",
            "java/util/concurrent/CompletionStage",
            "java/util/concurrent/CompletableFuture",
            "java/util/concurrent/ScheduledFuture",
            "java/util/concurrent/FutureTask",
            "java/util/concurrent/ForkJoinTask");

    private FutureTypes() {}

    public static boolean isFuture(Type type, ClassPath path) {
        return type.getSort() == Type.OBJECT && isFuture(type.getInternalName(), path);
    }

    private static boolean isFuture(String name, ClassPath path) {
        return OF_JDK.contains(name)
                || path.find(name).map(Classes::reader).stream()
                        .flatMap(type ->
                                Stream.concat(Stream.ofNullable(type.getSuperName()), Stream.of(type.getInterfaces())))
                        .anyMatch(parent -> isFuture(parent, path));
    }
}

package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Jvms;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Says what a case ran that could not be counted. */
final class LeftOut {
    /** The JDK's native code that only computes, waits, or reads a file. */
    private static final Pattern CONTAINED = Pattern.compile(
            "native (java\\.lang\\.(?!Process|Thread\\.start|Runtime\\.load)|java\\.util\\.|java\\.security\\.|jdk\\.internal\\.(misc|reflect|util)\\.|java\\.io\\.(FileInputStream|FileDescriptor|FileCleanable|Object\\w+|\\w+FileSystem\\.(get|check|canon|list))).*");

    private LeftOut() {}

    /**
     * A phrase for each kind of thing.
     *
     * @param noted what the fork noticed. It sees a class call its own native methods, and not those of another.
     */
    static List<String> of(Set<String> noted, List<Work.Method> methods, Side side) {
        Set<String> all = new TreeSet<>(noted);
        nativeCallees(methods, side).forEach(callee -> all.add("native " + callee));
        return Stream.of(
                        phrase(all, "native ", "native code and system calls in "),
                        phrase(all, "method ", "methods too long to take counters: "),
                        phrase(all, "class ", "classes that could not be instrumented: "))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The native methods outside the JDK that some methods call. */
    static List<String> nativeCallees(List<Work.Method> methods, Side side) {
        Set<String> ran = methods.stream().map(Work.Method::method).collect(Collectors.toSet());
        try (ClassPath classPath = new ClassPath(side.classPath(), Jvms.release(side.java()))) {
            return methods.stream()
                    .flatMap(method -> method.lines().stream())
                    .flatMap(line -> line.calls().keySet().stream())
                    .distinct()
                    .filter(callee ->
                            !ran.contains(callee) && !callee.startsWith("java.") && isNative(callee, classPath))
                    .toList();
        }
    }

    /** Whether something that a fork has noted can reach no other process. */
    static boolean isContained(String noted) {
        return CONTAINED.matcher(noted).matches();
    }

    private static boolean isNative(String method, ClassPath classPath) {
        ClassNode type = new ClassNode();
        try {
            classPath
                    .read(Labels.owner(method).replace('.', '/') + ".class")
                    .ifPresent(bytes -> new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE));
        } catch (IllegalArgumentException e) {
            return false; // the fork has named it as a class that it could not instrument
        }
        return type.methods.stream()
                .anyMatch(each -> each.name.equals(Labels.method(method)) && (each.access & Opcodes.ACC_NATIVE) != 0);
    }

    private static Optional<String> phrase(Set<String> all, String kind, String words) {
        List<String> names = all.stream()
                .filter(each -> each.startsWith(kind))
                .map(each -> each.substring(kind.length()))
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(words + Differences.some(names));
    }
}

package dev.mark9.internal.measure.impact;

import dev.mark9.Level;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Definition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Looks for changed code on the paths that a counting fork may not have taken. It is a rapid type analysis: it follows calls
 * from the benchmark, and takes a virtual call to every class that the run loaded or that the code reached so far creates.
 * A fork's set-up has run whole, so it is not followed.
 *
 * <p>Nearly every large library can load a class by a computed name. So for a library only what the fork saw it load counts.
 */
final class Reachability {
    private static final Pattern BY_NAME = Pattern.compile(
            "java/lang/Class\\.forName|.*(Loader|Lookup)\\.(loadClass|findClass)|java/util/ServiceLoader\\.load.*");
    private static final Pattern RESOURCE =
            Pattern.compile("java/lang/(Class|Module)\\.getResource.*|.*Loader\\.(get(System)?Resource.*|resources)");
    private static final Pattern REFLECTIVE = Pattern.compile(
            "java/lang/(reflect/Method\\.invoke|(reflect/Constructor|Class)\\.newInstance|invoke/MethodHandle\\.invoke.*)");
    private static final Pattern HARNESS = Pattern.compile("dev/mark9/(internal/.*|[^/]*)");

    private final Function<String, Optional<ClassNode>> classes;
    private final Predicate<String> isLibrary;
    private final ChangedFiles changed;
    private final Set<String> checkoutFiles;
    /** The files that may differ, on the class path or not, by the last part of their names. */
    private final Map<String, List<String>> byLastName;

    private final Set<String> loaded;
    private final Set<String> mentioned = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> called = new HashSet<>();
    private final Set<String> examinedCalls = new HashSet<>();
    private final Set<MethodNode> reached = new HashSet<>();
    /** What becomes reachable when a method of that name is called, and under the empty name when any could be. */
    private final Map<String, List<Runnable>> waiting = new HashMap<>();

    private final Deque<Runnable> work = new ArrayDeque<>();
    private String reason = "";

    /**
     * Prepares one search.
     *
     * @param classes the new side's, by internal name; it must give the same object each time
     * @param isLibrary says of a class whether it is from a jar that both sides share
     * @param changed the class path's files that differ
     * @param checkoutFiles other files that differ, by their full paths with slashes
     */
    Reachability(
            Function<String, Optional<ClassNode>> classes,
            Predicate<String> isLibrary,
            ChangedFiles changed,
            Set<String> checkoutFiles,
            Set<String> loaded) {
        this.classes = name -> HARNESS.matcher(name).matches() ? Optional.empty() : classes.apply(name);
        this.isLibrary = isLibrary;
        this.changed = changed;
        this.checkoutFiles = checkoutFiles;
        byLastName = Stream.concat(changed.candidates().stream(), checkoutFiles.stream())
                .collect(Collectors.groupingBy(Reachability::lastName));
        this.loaded = loaded;
    }

    /** The first changed thing that a benchmark could reach, as a clause; empty if there is none. */
    String from(Definition benchmark, List<String> jdkProviders) {
        jdkProviders.forEach(this::instantiate);
        for (Call call : benchmark.calls()) {
            Stream.of(call.host(), call.owner())
                    .forEach(owner -> resolve(owner.replace('.', '/'), call.method(), call.descriptor()));
            call.slots().stream()
                    .flatMap(slot -> slot.hooks().stream())
                    .filter(hook -> hook.level() != Level.FORK)
                    .forEach(hook -> resolve(hook.owner().replace('.', '/'), hook.method(), hook.descriptor()));
        }
        loaded.forEach(name -> classes.apply(name).ifPresent(this::addLoaded));
        while (reason.isEmpty() && !work.isEmpty()) {
            work.remove().run();
        }
        return reason;
    }

    /** Set-up may have made an instance of any loaded class, and any of its lambdas. */
    private void addLoaded(ClassNode type) {
        instantiate(type.name);
        for (MethodNode method :
                type.methods.stream().filter(each -> !isBenchmark(each)).toList()) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode lambda
                        && lambda.bsm.getOwner().endsWith("/LambdaMetafactory")) {
                    boolean ofJdk = classes.apply(
                                    Type.getReturnType(lambda.desc).getInternalName())
                            .map(this::calledByJdk)
                            .map(byJdk -> byJdk.test(lambda.name))
                            .orElse(true);
                    when(ofJdk, lambda.name, () -> follow(lambda, "", type));
                }
            }
        }
    }

    private static boolean isBenchmark(MethodNode method) {
        return Stream.of(method.visibleAnnotations, method.invisibleAnnotations)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .anyMatch(annotation -> annotation.desc.endsWith("/Benchmark;"));
    }

    private void when(boolean now, String call, Runnable action) {
        if (now || called.contains(call)) {
            work.add(action);
        } else {
            waiting.computeIfAbsent(call, key -> new ArrayList<>()).add(action);
        }
    }

    private void call(String name) {
        if (called.add(name)) {
            work.addAll(waiting.getOrDefault(name, List.of()));
        }
    }

    /** A class and its supertypes, as far as they are on the class path. */
    private Stream<ClassNode> hierarchy(String name) {
        return classes.apply(name).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), parents(type).flatMap(this::hierarchy)));
    }

    private static Stream<String> parents(ClassNode type) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    }

    private void mention(String name) {
        if (mentioned.add(name)) {
            if (changed.contains(name + ".class")) {
                found("it can reach " + name.replace('/', '.') + ", which changed");
            }
            classes.apply(name).ifPresent(type -> {
                parents(type).forEach(this::mention);
                when(false, "", () -> namedForReflection(type).forEach(this::instantiate));
                type.methods.stream()
                        .filter(method -> !isBenchmark(method))
                        .forEach(method -> when(method.name.equals("<clinit>"), "", () -> reach(type, method)));
            });
        }
    }

    /** The classes that reflection can find from a class: in its annotations and its members', and among its permitted subclasses. */
    private static Stream<String> namedForReflection(ClassNode type) {
        Stream<AnnotationNode> annotations = Stream.of(
                        Stream.ofNullable(type.visibleAnnotations),
                        type.fields.stream().flatMap(field -> Stream.ofNullable(field.visibleAnnotations)),
                        type.methods.stream()
                                .filter(method -> !isBenchmark(method))
                                .flatMap(method -> Stream.ofNullable(method.visibleAnnotations)))
                .flatMap(lists -> lists)
                .flatMap(List::stream);
        return Stream.concat(
                annotations.flatMap(Reachability::classesIn),
                Stream.ofNullable(type.permittedSubclasses).flatMap(List::stream));
    }

    private static Stream<String> classesIn(Object value) {
        return value instanceof Type type
                ? Stream.of(type.getInternalName())
                : value instanceof AnnotationNode annotation
                        ? Stream.ofNullable(annotation.values).flatMap(Reachability::classesIn)
                        : value instanceof List<?> values
                                ? values.stream().flatMap(Reachability::classesIn)
                                : Stream.empty();
    }

    private void instantiate(String name) {
        mention(name);
        if (instantiated.add(name)) {
            Predicate<String> byJdk = classes.apply(name).map(this::calledByJdk).orElse(method -> false);
            hierarchy(name)
                    .forEach(type -> type.methods.stream()
                            .filter(method -> (method.access & Opcodes.ACC_STATIC) == 0 && !isBenchmark(method))
                            .forEach(method -> when(
                                    byJdk.test(method.name), method.name + method.desc, () -> reach(type, method))));
        }
    }

    /** The JDK's code is not followed, so whatever a class inherits from there may be called. So may the methods of serialization. */
    private Predicate<String> calledByJdk(ClassNode type) {
        Set<String> names = new HashSet<>(Set.of("readObject", "writeObject", "readResolve", "writeReplace"));
        for (String parent : hierarchy(type.name)
                .flatMap(Reachability::parents)
                .filter(each -> classes.apply(each).isEmpty())
                .toList()) {
            try {
                Class<?> known = Class.forName(parent.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
                Stream.concat(
                                Stream.of(known.getMethods()),
                                Stream.<Class<?>>iterate(known, Objects::nonNull, Class::getSuperclass)
                                        .flatMap(each -> Stream.of(each.getDeclaredMethods())))
                        .forEach(method -> names.add(method.getName()));
            } catch (ClassNotFoundException e) {
                return name -> true;
            }
        }
        return names::contains;
    }

    private void resolve(String owner, String name, String descriptor) {
        mention(owner);
        hierarchy(owner)
                .limit(name.equals("<init>") ? 1 : Long.MAX_VALUE)
                .forEach(type -> type.methods.stream()
                        .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                        .forEach(method -> work.add(() -> reach(type, method))));
    }

    private void reach(ClassNode owner, MethodNode method) {
        if (reached.add(method)) {
            for (AbstractInsnNode instruction : method.instructions) {
                follow(
                        instruction,
                        instruction.getPrevious() instanceof LdcInsnNode constant && constant.cst instanceof String text
                                ? text
                                : "",
                        owner);
            }
        }
    }

    /** The second argument is the text that the instruction before it loaded, if any. */
    private void follow(AbstractInsnNode instruction, String lastArgument, ClassNode owner) {
        if (instruction instanceof MethodInsnNode call) {
            invoke(
                    call.owner,
                    call.name,
                    call.desc,
                    call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE,
                    !lastArgument.isEmpty(),
                    owner);
        } else if (instruction instanceof FieldInsnNode field) {
            mention(field.owner);
        } else if (instruction instanceof TypeInsnNode type && type.getOpcode() == Opcodes.NEW) {
            instantiate(type.desc);
        } else if (instruction instanceof LdcInsnNode constant) {
            use(constant.cst, owner);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            use(dynamic.bsm, owner);
            Stream.of(dynamic.bsmArgs).forEach(argument -> use(argument, owner));
        }
    }

    private void use(Object constant, ClassNode owner) {
        if (constant instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
            if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
                instantiate(handle.getOwner());
            }
            invoke(
                    handle.getOwner(),
                    handle.getName(),
                    handle.getDesc(),
                    handle.getTag() == Opcodes.H_INVOKEVIRTUAL || handle.getTag() == Opcodes.H_INVOKEINTERFACE,
                    false,
                    owner);
        } else if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
            mention(type.getInternalName());
        } else if (constant instanceof String text && !text.isBlank()) {
            if (text.matches("[\\p{javaJavaIdentifierPart}.]+")) {
                mention(text.replace('.', '/'));
            }
            String ending = "/" + text.replaceFirst("^(\\.{0,2}/)+", "");
            byLastName.getOrDefault(lastName(ending), List.of()).stream()
                    .filter(file -> ("/" + file).endsWith(ending))
                    .filter(file -> checkoutFiles.contains(file) || changed.contains(file))
                    .findFirst()
                    .ifPresent(file -> found("its code names " + text + ", which changed"));
        }
    }

    private void invoke(
            String owner, String name, String descriptor, boolean virtual, boolean withConstant, ClassNode caller) {
        resolve(owner, name, descriptor);
        if (virtual) {
            call(name + descriptor);
            call(name);
        }
        String method = owner + "." + name;
        boolean ofLibrary = isLibrary.test(caller.name);
        if (!examinedCalls.add(method + withConstant + ofLibrary)) {
            return;
        }
        if (REFLECTIVE.matcher(method).matches()) {
            call("");
        } else if (!ofLibrary && !withConstant && BY_NAME.matcher(method).matches()) {
            lookUp(file -> file.endsWith(".class") || file.startsWith("META-INF/services/"));
        } else if (!ofLibrary
                && ((!withConstant && RESOURCE.matcher(method).matches())
                        || method.equals("java/util/ResourceBundle.getBundle"))) {
            lookUp(file -> !file.endsWith(".class"));
        }
    }

    private static String lastName(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    private void lookUp(Predicate<String> kind) {
        changed.first(kind)
                .ifPresent(file ->
                        found("it can load by a computed name, which could be " + ClassPathContents.describe(file)));
    }

    private void found(String clause) {
        reason = reason.isEmpty() ? clause : reason;
    }
}

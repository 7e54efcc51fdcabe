package dev.mark9.internal.measure.impact;

import dev.mark9.Level;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.fork.worker.MainMethod;
import dev.mark9.internal.measure.count.MethodId;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the subjects that a workload's code can reach. It is a rapid type analysis: it follows calls from some methods, and takes a
 * virtual call to every class that the code reached so far creates. Reflection may use any class that is named on the way.
 *
 * <p>Nearly every large library can load a class by a computed name. What a library or the JDK could get to in that way is only
 * {@linkplain Reach#hidden hidden}, and a run settles it.
 */
final class Reachability {
    private static final Pattern CLASS_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");
    private static final Pattern HARNESS = Pattern.compile("dev/mark9/(internal/.*|[^/]*)");

    private final Subjects subjects;
    private final Function<String, Optional<ClassNode>> classes;
    private final Predicate<String> isLibrary;

    /** The files that differ, on the class path or not, and their subjects, by the last part of their names. */
    private final Map<String, List<Map.Entry<String, Integer>>> byLastName;

    private final Set<String> mentioned = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> called = new HashSet<>();
    private final Set<String> examinedCalls = new HashSet<>();
    private final Set<MethodNode> reached = new HashSet<>();

    /** What becomes reachable when a method of that name is called, and under the empty name when any could be. */
    private final Map<String, List<Runnable>> waiting = new HashMap<>();

    private final Deque<Runnable> work = new ArrayDeque<>();
    private final Set<Integer> found = new LinkedHashSet<>();
    private final Set<Integer> hidden = new TreeSet<>();
    private int distance = Integer.MAX_VALUE;
    private boolean whole;

    /**
     * Prepares one search.
     *
     * @param owner the internal name of the workload's class, whose jar is no library
     */
    Reachability(Subjects subjects, String owner) {
        this.subjects = subjects;
        classes = name -> HARNESS.matcher(name).matches() ? Optional.empty() : subjects.newClass(name);
        Optional<Path> own = subjects.changed.sharedJarOf(owner);
        isLibrary = name -> subjects.changed
                        .sharedJarOf(name)
                        .filter(jar -> !own.equals(Optional.of(jar)))
                        .isPresent()
                || subjects.isOfDependency(name);
        byLastName = Stream.concat(
                        subjects.files.entrySet().stream(),
                        subjects.dataFiles.entrySet().stream()
                                .map(file -> Map.entry(
                                        file.getKey().toString().replace(File.separatorChar, '/'), file.getValue())))
                .collect(Collectors.groupingBy(file -> lastName(file.getKey())));
        subjects.changed.jdkProviders().forEach(this::instantiate);
    }

    /**
     * What some benchmarks can reach from the start of their forks on.
     *
     * @param texts the values of their parameters and properties, which may name classes
     */
    Reach fromStart(List<Definition> benchmarks, Collection<String> texts) {
        whole = true;
        for (Call call : benchmarks.stream()
                .flatMap(benchmark -> benchmark.calls().stream())
                .toList()) {
            addCalls(call);
            call.mainClass()
                    .ifPresent(main -> Stream.of(call.slots()
                                    .get(0)
                                    .assignments()
                                    .get(1)
                                    .value()
                                    .split(MainMethod.END, -1))
                            .forEach(this::use));
            call.slots()
                    .forEach(slot -> addState(slot.type().replace('.', '/'), method -> method.name.equals("<init>")));
        }
        texts.forEach(this::use);
        return search();
    }

    /** What one benchmark's calls can reach in a fork that has been set up, and has loaded these classes. */
    Reach afterSetUp(Definition benchmark, Set<String> loaded) {
        benchmark.calls().forEach(this::addCalls);
        loaded.forEach(name -> classes.apply(name).ifPresent(this::addLoaded));
        return search();
    }

    /** What a unit test can reach, with its class's fixtures. If the class has no method of that name, all its tests count. */
    Reach fromTest(String className, String method) {
        whole = true;
        String type = className.replace('.', '/');
        boolean known =
                hierarchy(type).flatMap(each -> each.methods.stream()).anyMatch(each -> each.name.equals(method));
        addState(
                type,
                each -> !known
                        || each.name.equals(method)
                        || each.name.matches("<init>|setUp|tearDown")
                        || Declarations.isAnnotated(each, ".*/(Before|After)\\w*;"));
        return search();
    }

    private void addCalls(Call call) {
        call.mainClass().ifPresent(main -> resolve(main.replace('.', '/'), "main", "([Ljava/lang/String;)V"));
        Stream.of(call.host(), call.owner())
                .forEach(owner -> resolve(owner.replace('.', '/'), call.method(), call.descriptor()));
        call.slots().stream()
                .flatMap(slot -> slot.hooks().stream())
                .filter(hook -> whole || hook.level() != Level.FORK)
                .forEach(hook -> resolve(hook.owner().replace('.', '/'), hook.method(), hook.descriptor()));
    }

    /** An object that the harness makes, and fills with parameters, which may be enums. */
    private void addState(String name, Predicate<MethodNode> run) {
        instantiate(name);
        hierarchy(name).forEach(type -> {
            type.methods.stream().filter(run).forEach(method -> work.add(() -> reach(type, method)));
            type.fields.forEach(field -> Declarations.classesIn(Type.getType(field.desc))
                    .flatMap(each -> classes.apply(each).stream())
                    .filter(each -> (each.access & Opcodes.ACC_ENUM) != 0)
                    .forEach(each -> mention(each.name)));
        });
    }

    private Reach search() {
        while (!work.isEmpty()) {
            work.remove().run();
        }
        hidden.removeAll(found);
        return new Reach(List.copyOf(found), List.copyOf(hidden), distance);
    }

    /** Set-up may have made an instance of any loaded class, and any of its lambdas. */
    private void addLoaded(ClassNode type) {
        instantiate(type.name);
        for (MethodNode method : type.methods.stream()
                .filter(each -> !Declarations.isBenchmark(each))
                .toList()) {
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
                .flatMap(type -> Stream.concat(
                        Stream.of(type), Declarations.parents(type).flatMap(this::hierarchy)));
    }

    private void mention(String name) {
        if (mentioned.add(name)) {
            found(subjects.files.get(name + ".class"));
            classes.apply(name).ifPresent(type -> {
                Declarations.parents(type).forEach(this::mention);
                when(false, "", () -> Declarations.namedForReflection(type).forEach(this::instantiate));
                if (whole) {
                    // After a set-up, what reflection has made of these has been loaded.
                    when(
                            false,
                            "",
                            () -> Stream.concat(Stream.of(name), Declarations.typesOfMembers(type))
                                    .forEach(this::instantiate));
                }
                type.methods.stream()
                        .filter(method -> !Declarations.isBenchmark(method))
                        .forEach(method -> when(method.name.equals("<clinit>"), "", () -> reach(type, method)));
            });
        }
    }

    private void instantiate(String name) {
        mention(name);
        if (instantiated.add(name)) {
            Predicate<String> byJdk = classes.apply(name).map(this::calledByJdk).orElse(method -> false);
            hierarchy(name)
                    .forEach(type -> type.methods.stream()
                            .filter(method ->
                                    (method.access & Opcodes.ACC_STATIC) == 0 && !Declarations.isBenchmark(method))
                            .forEach(method -> when(
                                    byJdk.test(method.name), method.name + method.desc, () -> reach(type, method))));
        }
    }

    /** The JDK's code is not followed, so whatever a class inherits from there may be called. So may the methods of serialization. */
    private Predicate<String> calledByJdk(ClassNode type) {
        Set<String> names = new HashSet<>(Set.of("readObject", "writeObject", "readResolve", "writeReplace"));
        for (String parent : hierarchy(type.name)
                .flatMap(Declarations::parents)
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
            found(subjects.methods.get(
                    new MethodId(owner.name.replace('/', '.') + "." + method.name, method.desc.hashCode())));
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
        } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
            Declarations.classesIn(type).forEach(this::mention);
        } else if (constant instanceof String text) {
            use(text);
        }
    }

    /** A text may name a class or a file. */
    private void use(String text) {
        if (CLASS_NAME.matcher(text).matches()) {
            mention(text.replace('.', '/'));
        }
        for (Map.Entry<String, Integer> file : byLastName.getOrDefault(lastName(text), List.of())) {
            String ending = "/" + text.replaceFirst("^(\\.{0,2}/)+", "");
            if (("/" + file.getKey()).endsWith(ending) || ending.endsWith("/" + file.getKey())) {
                found(file.getValue());
            }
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
        Consumer<Integer> byName = ofLibrary ? hidden::add : this::found;
        if (JdkCalls.REFLECTIVE.matcher(method).matches()) {
            call("");
        } else if (!withConstant && JdkCalls.BY_NAME.matcher(method).matches()) {
            Stream.concat(subjects.inClasses(), subjects.inResources(file -> file.startsWith("META-INF/services/")))
                    .forEach(byName);
        } else if ((!withConstant && JdkCalls.RESOURCE.matcher(method).matches())
                || method.equals("java/util/ResourceBundle.getBundle")) {
            subjects.inResources(file -> true).forEach(byName);
            if (name.equals("getBundle")) {
                subjects.inClasses().forEach(hidden::add);
            }
        } else if (JdkCalls.OPAQUE.matcher(method).matches()) {
            hidden.addAll(subjects.all());
        } else if (JdkCalls.READS_FILES.matcher(method).matches()) {
            hidden.addAll(subjects.dataFiles.values());
            subjects.inResources(file -> true).forEach(hidden::add);
        }
    }

    private static String lastName(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    private void found(@Nullable Integer subject) {
        if (subject != null && found.add(subject)) {
            distance = Math.min(distance, reached.size());
        }
    }
}

package dev.mark9.internal.commands.engine;

import dev.mark9.Benchmark;
import dev.mark9.Group;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.objectweb.asm.Type;

/** One benchmark, with all its cases, as a test of the JUnit Platform. */
final class BenchmarkTest extends AbstractTestDescriptor {
    private static final String CLASS = "class";
    private static final String METHOD = "method";
    private static final Set<String> ANNOTATIONS =
            Set.of(Benchmark.class.getName(), "org.openjdk.jmh.annotations.Benchmark");

    final Class<?> type;
    final Method method;

    BenchmarkTest(UniqueId engine, Class<?> type, Method method) {
        this(engine, type, method, MethodSource.from(type, method));
    }

    private BenchmarkTest(UniqueId engine, Class<?> type, Method method, MethodSource source) {
        super(
                engine.append(CLASS, type.getName()).append(METHOD, source.getMethodName()),
                source.getMethodName(),
                source);
        this.type = type;
        this.method = method;
    }

    /** Those of a class. One that cannot be linked has none. */
    static Stream<BenchmarkTest> in(Class<?> type, UniqueId engine) {
        try {
            return Modifier.isAbstract(type.getModifiers())
                    ? Stream.empty()
                    : ReflectionSupport.findMethods(
                                    type,
                                    method -> Stream.of(method.getAnnotations())
                                            .anyMatch(each -> ANNOTATIONS.contains(
                                                    each.annotationType().getName())),
                                    HierarchyTraversalMode.TOP_DOWN)
                            .stream()
                            .map(method -> new BenchmarkTest(engine, type, method));
        } catch (LinkageError e) {
            return Stream.empty();
        }
    }

    /** What stands for its class. */
    TestDescriptor container() {
        return new AbstractTestDescriptor(
                getUniqueId().removeLastSegment(), type.getSimpleName(), ClassSource.from(type)) {
            @Override
            public Type getType() {
                return Type.CONTAINER;
            }
        };
    }

    /** Whether a build tool's filters ask for it by its name: they let it through, and would not another method of its class. */
    boolean isNamedBy(List<PostDiscoveryFilter> filters) {
        BenchmarkTest other = new BenchmarkTest(
                getUniqueId().removeLastSegment().removeLastSegment(),
                type,
                method,
                MethodSource.from(type.getName(), "anyOtherMethod"));
        TestDescriptor parent = container();
        Predicate<BenchmarkTest> passes = test -> {
            parent.addChild(test);
            boolean passed =
                    filters.stream().allMatch(filter -> filter.apply(test).included());
            parent.removeChild(test);
            return passed;
        };
        return passes.test(this) && !passes.test(other);
    }

    /** Its name in results. The members of a group are one benchmark, which has the group's name. */
    String benchmark() {
        String name = method.getName();
        for (Annotation annotation : method.getAnnotations()) {
            if (annotation.annotationType().getSimpleName().equals(Group.class.getSimpleName())) {
                name = (String) ReflectionSupport.invokeMethod(
                        ReflectionSupport.findMethod(annotation.annotationType(), "value")
                                .orElseThrow(),
                        annotation);
            }
        }
        return type.getName().replace('$', '.') + "." + name;
    }

    @Override
    public Type getType() {
        return Type.TEST;
    }
}

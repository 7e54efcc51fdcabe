package dev.mark9.internal.fork.worker.state;

import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Values;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes the objects that JMH hands to benchmarks, through the public constructors of the user's own copy of it. */
public final class JmhObjects {
    public static final String INFRA = "org.openjdk.jmh.infra.";
    public static final String BLACKHOLE = INFRA + "Blackhole";
    public static final String CONTROL = INFRA + "Control";
    public static final String BENCHMARK_PARAMS = INFRA + "BenchmarkParams";
    public static final String ITERATION_PARAMS = INFRA + "IterationParams";
    public static final String THREAD_PARAMS = INFRA + "ThreadParams";

    private final Job job;
    private final Job.Jmh facts;
    private final ClassLoader loader;
    private @Nullable Object control;

    JmhObjects(Job job, ClassLoader loader) {
        this.job = job;
        this.facts = job.jmh().get(0);
        this.loader = loader;
    }

    /** The BenchmarkParams of a job, given where each parameter's value stands among its others. */
    public static Object benchmarkParams(Job job, Map<String, Integer> places, ClassLoader loader)
            throws ReflectiveOperationException {
        return new JmhObjects(job, loader).benchmark(places);
    }

    synchronized Object make(String type, ThreadSlot threadSlot) throws ReflectiveOperationException {
        return switch (type) {
            case BLACKHOLE -> construct(type, facts.phrase());
            case CONTROL -> {
                control = control == null ? construct(type) : control;
                yield control;
            }
            case THREAD_PARAMS ->
                construct(
                        type,
                        threadSlot.thread(),
                        job.threads(),
                        threadSlot.group(),
                        job.groups(),
                        threadSlot.role(),
                        job.roles().size(),
                        threadSlot.inGroup(),
                        job.threads() / job.groups(),
                        threadSlot.inRole(),
                        job.roles().get(threadSlot.role()).threads());
            case ITERATION_PARAMS -> iteration(false);
            default -> benchmark(Map.of());
        };
    }

    synchronized boolean hasControl() {
        return control != null;
    }

    synchronized void signal(boolean started, boolean stopped) throws ReflectiveOperationException {
        if (control != null) {
            set(control, "startMeasurement", started);
            set(control, "stopMeasurement", stopped);
        }
    }

    private static void set(Object owner, String name, boolean value) throws ReflectiveOperationException {
        Field field = owner.getClass().getField(name);
        field.setAccessible(true); // it is declared in a class that is not public
        field.setBoolean(owner, value);
    }

    Object iteration(boolean warmup) throws ReflectiveOperationException {
        Job.Phase phase = warmup ? facts.warmup() : facts.measurement();
        return construct(
                ITERATION_PARAMS,
                constant("org.openjdk.jmh.runner.IterationType", warmup ? "WARMUP" : "MEASUREMENT"),
                phase.iterations(),
                phase.nanos() % 1_000_000 == 0
                        ? time(phase.nanos() / 1_000_000, TimeUnit.MILLISECONDS)
                        : time(phase.nanos(), TimeUnit.NANOSECONDS),
                phase.batch());
    }

    private Object benchmark(Map<String, Integer> places) throws ReflectiveOperationException {
        Object params = construct("org.openjdk.jmh.runner.WorkloadParams");
        Method put = params.getClass().getMethod("put", String.class, String.class, int.class);
        for (int i = 0; i < facts.params().size(); i += 2) {
            put.invoke(
                    params,
                    facts.params().get(i),
                    facts.params().get(i + 1),
                    places.getOrDefault(facts.params().get(i), 0));
        }
        int[] shares = new int[job.roles().size()];
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            shares[i] = job.roles().get(i).threads();
            if (shares.length > 1) {
                labels.add(job.roles().get(i).name());
            }
        }
        Object version = Class.forName("org.openjdk.jmh.util.Version", true, loader)
                .getMethod("getPlainVersion")
                .invoke(null);
        return construct(
                BENCHMARK_PARAMS,
                facts.benchmark(),
                facts.benchmark(),
                true,
                job.threads(),
                shares,
                labels,
                facts.forks(),
                0,
                iteration(true),
                iteration(false),
                constant("org.openjdk.jmh.annotations.Mode", facts.mode()),
                params,
                TimeUnit.valueOf(facts.unit()),
                facts.operations(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                ManagementFactory.getRuntimeMXBean().getInputArguments(),
                System.getProperty("java.version"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.vm.version"),
                version,
                time(facts.timeoutSeconds(), TimeUnit.SECONDS));
    }

    private Object time(long amount, TimeUnit unit) throws ReflectiveOperationException {
        return construct("org.openjdk.jmh.runner.options.TimeValue", amount, unit);
    }

    private Object constant(String type, String name) throws ClassNotFoundException {
        return Values.convert(Class.forName(type, true, loader), name);
    }

    private Object construct(String type, Object... arguments) throws ReflectiveOperationException {
        for (Constructor<?> constructor : Class.forName(type, true, loader).getConstructors()) {
            if (constructor.getParameterCount() == arguments.length) {
                return constructor.newInstance(arguments);
            }
        }
        throw new NoSuchMethodException(
                "This version of JMH is not supported: " + type + " has another constructor in 1.21 to 1.37");
    }
}

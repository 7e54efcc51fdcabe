package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.clock.Reflected;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** One test, ready to run again and again. */
final class Repetition implements TestRun.Laps {
    private final Launcher launcher;
    private final String className;
    private final String name;
    private final Way way;
    private LauncherDiscoveryRequest request;

    /** The framework's calls in the last run: those before the test's, the test's own, those after, and those of the lap under way. */
    private final List<Reflected.Call> before = new ArrayList<>();

    private final List<Reflected.Call> own = new ArrayList<>();
    private final List<Reflected.Call> after = new ArrayList<>();
    private final List<Reflected.Call> pending = new ArrayList<>();

    /** What stands for each instance that the framework made. */
    private final IdentityHashMap<Object, Object> instances = new IdentityHashMap<>();

    private int passed;
    private @Nullable Throwable failure;
    private long nanos;

    /** Finds the test, and unless it needs a fresh JVM runs it through its engine. */
    Repetition(Launcher launcher, Orders orders, String className, String name, Way way) throws Throwable {
        this.launcher = launcher;
        this.className = className;
        this.name = name;
        this.way = way;
        LauncherDiscoveryRequest whole = orders.request(className, any -> true).build();
        request = way == Way.ONCE || way == Way.STARTUP ? alone(orders) : whole;
        if (!way.needsFreshJvm()) {
            LauncherDiscoveryRequest alone = alone(orders);
            // It may need what another test leaves behind, once or each time.
            boolean works = passes(alone) || (passes(whole) && passes(alone));
            request = works ? alone : whole;
            if (!works) {
                throughEngine();
            }
        }
        replay(way == Way.DIRECT ? before : List.of());
    }

    /** A test is found sooner by its id, if it has one before it runs. */
    private LauncherDiscoveryRequest alone(Orders orders) {
        LauncherDiscoveryRequest filtered =
                orders.request(className, Orders.only(className, Set.of(name))).build();
        List<UniqueIdSelector> ids = TestNames.in(launcher.discover(filtered))
                .filter(test -> TestNames.of(test, className).equals(Optional.of(name)))
                .map(test -> DiscoverySelectors.selectUniqueId(test.getUniqueId()))
                .toList();
        return ids.isEmpty() ? filtered : orders.request().selectors(ids).build();
    }

    /** Runs it once, and gives the time for which the {@link Stopwatch} ran. */
    long run() throws Throwable {
        if (way != Way.DIRECT) {
            return throughEngine();
        }
        Stopwatch.lap();
        replay(own);
        return Stopwatch.lap();
    }

    /** Undoes the set-up of its class. */
    void close() throws Throwable {
        replay(way == Way.DIRECT ? after : List.of());
    }

    private long throughEngine() throws Throwable {
        if (!passes(request)) {
            throw failure != null ? failure : new IllegalStateException("the test was skipped");
        }
        return nanos;
    }

    private boolean passes(LauncherDiscoveryRequest some) {
        Stream.of(before, own, after).forEach(List::clear);
        passed = 0;
        failure = null;
        nanos = 0;
        Stopwatch.lap();
        TestRun.execute(launcher, some, className, this);
        return failure == null && passed > 0;
    }

    @Override
    public void called(Reflected.Call call) {
        pending.add(call);
    }

    @Override
    public void ended(String lap, int times, @Nullable Throwable thrown) {
        long took = Stopwatch.lap();
        if (lap.equals(name)) {
            own.addAll(pending);
            nanos += took;
            passed += times;
            failure = failure == null ? thrown : failure;
        } else if (lap.endsWith(TestProtocol.SETUP)) {
            (passed == 0 ? before : after).addAll(pending);
            nanos += way == Way.STARTUP ? took : 0;
            failure = failure == null && passed == 0 ? thrown : failure;
        }
        pending.clear();
    }

    private void replay(List<Reflected.Call> calls) throws Throwable {
        for (Reflected.Call call : calls) {
            @Nullable Object[] arguments = call.arguments().clone();
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = instances.getOrDefault(arguments[i], arguments[i]);
            }
            try {
                Object result = Reflected.perform(
                        call.member(), instances.getOrDefault(call.receiver(), call.receiver()), arguments);
                if (call.made() != null) {
                    instances.put(call.made(), result);
                }
            } catch (InvocationTargetException e) {
                // JUnit 4 lets a test pass by throwing.
                if (call.thrown() == null || !call.thrown().getClass().isInstance(e.getCause())) {
                    throw e;
                }
            }
        }
    }
}

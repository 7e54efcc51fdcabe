package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.counter.Encoder;
import dev.mark9.internal.fork.counter.TestTally;
import dev.mark9.internal.fork.worker.protocol.WorkerError;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** The main class of a JVM that counts tests. Its arguments are the two files of the {@link TestProtocol}. */
public final class TestRunner implements TestExecutionListener {
    private final OutputStream out;
    private final Launcher launcher = TestNames.launcher();
    private final Map<String, List<String>> entries = new HashMap<>();
    private @Nullable TestTally tally;
    private String selected = "";
    private @Nullable TestIdentifier current;
    private StrayThreads strays = new StrayThreads();
    private int passed;
    private String failure = "";

    private TestRunner(OutputStream out) {
        this.out = out;
    }

    public static void main(String[] args) throws IOException {
        try (OutputStream out = new FileOutputStream(args[1])) {
            TestRunner runner = new TestRunner(out);
            for (String entry : Files.readString(Path.of(args[0])).split("\0", 0)) {
                runner.follow(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
            }
            runner.send(new Encoder().number(TestProtocol.DONE));
        }
        // Tests leave threads behind.
        System.exit(0);
    }

    private void follow(String key, String value) {
        if (!key.equals(TestProtocol.RUN) && !key.equals(TestProtocol.LIST)) {
            entries.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
            return;
        }
        selected = value;
        send(new Encoder().number(TestProtocol.STEP));
        try {
            // An inner class runs with its outer one.
            Class<?> type = Class.forName(value, false, ClassLoader.getSystemClassLoader());
            if (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers())) {
                step(key.equals(TestProtocol.RUN));
            }
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            send(new Encoder().number(TestProtocol.BROKEN).text(describe(e)));
        }
        entries.keySet().removeAll(List.of(TestProtocol.ONLY, TestProtocol.SKIP, TestProtocol.SEED));
    }

    private void step(boolean run) {
        if (run) {
            tally = tally == null ? new TestTally() : tally;
            current = null;
            launcher.execute(request(), this);
        } else {
            TestPlan plan = launcher.discover(request());
            plan.getRoots().stream()
                    .flatMap(root -> plan.getDescendants(root).stream())
                    .flatMap(test -> TestNames.of(test, selected).stream())
                    .forEach(name ->
                            send(new Encoder().number(TestProtocol.BEGUN).text(name)));
        }
    }

    private List<String> all(String key) {
        return entries.getOrDefault(key, List.of());
    }

    private LauncherDiscoveryRequest request() {
        LauncherDiscoveryRequestBuilder request = TestNames.request(selected, this::isWanted);
        Map<String, Function<List<String>, Filter<?>>> filters = Map.of(
                TestProtocol.INCLUDE_TAGS, TagFilter::includeTags,
                TestProtocol.EXCLUDE_TAGS, TagFilter::excludeTags,
                TestProtocol.INCLUDE_ENGINE, EngineFilter::includeEngines,
                TestProtocol.EXCLUDE_ENGINE, EngineFilter::excludeEngines);
        filters.forEach((key, filter) -> {
            if (entries.containsKey(key)) {
                request.filters(filter.apply(all(key)));
            }
        });
        return request.build();
    }

    private boolean isWanted(String name) {
        Predicate<String> found = regex -> Pattern.compile(regex).matcher(name).find();
        return (all(TestProtocol.ONLY).isEmpty() || all(TestProtocol.ONLY).contains(name))
                && !all(TestProtocol.SKIP).contains(name)
                && all(TestProtocol.REQUIRE).stream().allMatch(found)
                && all(TestProtocol.EXCLUDE).stream().noneMatch(found);
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        Optional<String> name = current == null ? TestNames.of(test, selected) : Optional.empty();
        if (name.isPresent()) {
            current = test;
            strays = new StrayThreads();
            passed = 0;
            failure = "";
            send(new Encoder().number(TestProtocol.BEGUN).text(name.get()));
            Objects.requireNonNull(tally)
                    .begin(Integer.parseInt(all(TestProtocol.SEED).get(0)));
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        byte[] dump = test.equals(current) ? Objects.requireNonNull(tally).end() : null;
        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
        String fault = failed ? result.getThrowable().map(TestRunner::describe).orElse("it failed") : "";
        passed += test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? 1 : 0;
        failure = failure.isEmpty() ? fault : failure;
        if (dump != null) {
            current = null;
            send(new Encoder()
                    .number(TestProtocol.ENDED)
                    .number(passed)
                    .text(failure)
                    .block(dump));
            if (strays.areBusy()) {
                send(new Encoder().number(TestProtocol.SPOILT));
                Runtime.getRuntime().halt(0);
            }
        } else if (failed && current == null) {
            send(new Encoder().number(TestProtocol.BROKEN).text(fault));
        }
    }

    /** One line, and then the stack trace. */
    private static String describe(Throwable thrown) {
        WorkerError error = WorkerError.of("it", thrown);
        return error.summary() + "\n" + error.trace();
    }

    private void send(Encoder record) {
        try {
            out.write(record.toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

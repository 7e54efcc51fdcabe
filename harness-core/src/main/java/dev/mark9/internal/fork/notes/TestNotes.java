package dev.mark9.internal.fork.notes;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes one JVM's note: entries of the form {@code key=value}, each ended by a NUL. How the JVM was started comes first, and then
 * its tests. This class is on the boot class path, so it knows the frameworks by reflection alone.
 */
public final class TestNotes {
    /** The JVM's home, which begins a note. */
    public static final String JAVA = "java";

    public static final String DIRECTORY = "directory";
    /** A JVM argument, or a property that the build has set later. */
    public static final String ARGUMENT = "argument";

    public static final String CLASS_PATH = "classPath";
    /** A variable of the environment, as {@code NAME=value}. */
    public static final String VARIABLE = "variable";
    /** The id of the JUnit Platform's engine for some of the tests. */
    public static final String ENGINE = "engine";
    /** A class to select. Its tests follow, if they are known before it runs. */
    public static final String CLASS = "class";
    /** A test, as {@code pkg.Class#method}. */
    public static final String TEST = "test";

    public static final String VINTAGE = "junit-vintage";
    public static final String TESTNG = "testng";

    private static final String PLATFORM = "org.junit.platform.engine.";
    private static final String DESCRIPTOR = PLATFORM + "TestDescriptor";
    private static final String DESCRIPTION = "org.junit.runner.Description";
    private static final Map<Object, Object> propertiesAtStart = new HashMap<>();
    private static final StringBuilder entries = new StringBuilder();
    private static final List<Object> selected = new ArrayList<>();
    private static String folder = "";
    private static @Nullable File file;
    private static @Nullable String requested;

    private TestNotes() {}

    public static void start(String notes) {
        folder = notes;
        propertiesAtStart.putAll(System.getProperties());
    }

    /** Keeps the classes that the engines are asked to look at. An engine may say nothing of its tests until it runs them. */
    public static synchronized void selected(Object request) throws ReflectiveOperationException {
        Class<?> selector = load(request, PLATFORM + "discovery.ClassSelector");
        selected.clear();
        for (Object each : (List<?>) load(request, PLATFORM + "EngineDiscoveryRequest")
                .getMethod("getSelectorsByType", Class.class)
                .invoke(request, selector)) {
            selected.add(call(each, selector.getName(), "getClassName"));
        }
    }

    /** Notes what an engine of the JUnit Platform is asked to execute. */
    public static synchronized void ofEngine(Object request) throws ReflectiveOperationException, IOException {
        Object root = call(request, PLATFORM + "ExecutionRequest", "getRootTestDescriptor");
        boolean unseen = children(root).isEmpty();
        if (!unseen || (Boolean) call(root, DESCRIPTOR, "mayRegisterTests")) {
            begin((String) call(
                    ((Optional<?>) call(call(root, DESCRIPTOR, "getUniqueId"), PLATFORM + "UniqueId", "getEngineId")),
                    "java.util.Optional",
                    "get"));
            noteParameters(call(request, PLATFORM + "ExecutionRequest", "getConfigurationParameters"));
            noteDescriptor(root, false);
            selected.stream().filter(type -> unseen).forEach(type -> note(CLASS, type));
            save();
        }
    }

    /** The Platform takes its parameters from properties too. */
    private static void noteParameters(Object parameters) throws ReflectiveOperationException {
        Class<?> type = load(parameters, PLATFORM + "ConfigurationParameters");
        try {
            for (Object key : (Set<?>) type.getMethod("keySet").invoke(parameters)) {
                Object value =
                        ((Optional<?>) type.getMethod("get", String.class).invoke(parameters, key)).orElse(null);
                if (value != null && !value.equals(System.getProperty((String) key))) {
                    note(ARGUMENT, "-D" + key + "=" + value);
                }
            }
        } catch (NoSuchMethodException | InvocationTargetException e) {
            // Releases before 1.9 cannot list them, nor can an older launcher beside a newer engine.
        }
    }

    private static void noteDescriptor(Object descriptor, boolean inClass) throws ReflectiveOperationException {
        Object source = ((Optional<?>) call(descriptor, DESCRIPTOR, "getSource")).orElse(null);
        String kind = source == null ? "" : source.getClass().getName();
        boolean isMethod = kind.endsWith(".MethodSource");
        boolean named = source != null && (isMethod || kind.endsWith(".ClassSource"));
        if (source != null && named) {
            Object type = call(source, kind, "getClassName");
            if (!inClass) {
                note(CLASS, type);
            }
            if (isMethod) {
                note(TEST, type + "#" + call(source, kind, "getMethodName"));
            }
        }
        for (Object child : children(descriptor)) {
            noteDescriptor(child, inClass || named);
        }
    }

    private static Set<?> children(Object descriptor) throws ReflectiveOperationException {
        return (Set<?>) call(descriptor, DESCRIPTOR, "getChildren");
    }

    /** Notes the class that JUnit 4's next runner is for. The description of a suite does not name it. */
    public static synchronized void requested(Object type) {
        requested = ((Class<?>) type).getName();
    }

    /** Notes what a runner of JUnit 4 would run. */
    public static synchronized void ofRunner(Object runner) throws ReflectiveOperationException, IOException {
        begin(VINTAGE);
        if (requested != null) {
            note(CLASS, requested);
        }
        noteDescription(call(runner, "org.junit.runner.Runner", "getDescription"), requested != null);
        requested = null;
        save();
    }

    private static void noteDescription(Object description, boolean inClass) throws ReflectiveOperationException {
        Object type = call(description, DESCRIPTION, "getClassName");
        boolean named = !inClass && callOrNull(description, DESCRIPTION, "getTestClass") != null;
        if (named) {
            note(CLASS, type);
        }
        Object method = callOrNull(description, DESCRIPTION, "getMethodName");
        if (method != null) {
            // Runners put a test's parameters before or after its method's name.
            note(TEST, type + "#" + method.toString().replaceFirst("(?s)\\[.*", ""));
            for (String word : method.toString().split("\\P{javaJavaIdentifierPart}+", 0)) {
                note(TEST, type + "#" + word);
            }
        }
        for (Object child : (List<?>) call(description, DESCRIPTION, "getChildren")) {
            noteDescription(child, inClass || named);
        }
    }

    /** Notes a test of JUnit 3. */
    public static synchronized void ofTestCase(Object test) throws ReflectiveOperationException, IOException {
        begin(VINTAGE);
        noteMethod(test.getClass(), call(test, "junit.framework.TestCase", "getName"));
        save();
    }

    /** Notes what a runner of TestNG would run. */
    public static synchronized void ofTestNg(Object runner) throws ReflectiveOperationException, IOException {
        begin(TESTNG);
        for (Object method : (Object[]) call(runner, "org.testng.TestRunner", "getAllTestMethods")) {
            String type = "org.testng.ITestNGMethod";
            noteMethod(
                    (Class<?>) call(call(method, type, "getTestClass"), "org.testng.IClass", "getRealClass"),
                    call(method, type, "getMethodName"));
        }
        save();
    }

    private static void noteMethod(Class<?> type, Object method) {
        note(CLASS, type.getName());
        note(TEST, type.getName() + "#" + method);
    }

    private static void begin(String engine) throws IOException {
        if (file == null) {
            file = File.createTempFile(System.currentTimeMillis() + "-", ".note", new File(folder));
            note(JAVA, System.getProperty("java.home"));
            note(DIRECTORY, System.getProperty("user.dir"));
            note(CLASS_PATH, System.getProperty("surefire.test.class.path", System.getProperty("java.class.path")));
            ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(argument -> note(ARGUMENT, argument));
            for (String name : new TreeSet<>(System.getProperties().stringPropertyNames())) {
                if (!System.getProperty(name).equals(propertiesAtStart.get(name))) {
                    note(ARGUMENT, "-D" + name + "=" + System.getProperty(name));
                }
            }
            new TreeMap<>(System.getenv()).forEach((name, value) -> note(VARIABLE, name + "=" + value));
        }
        note(ENGINE, engine);
    }

    private static void note(String key, Object value) {
        entries.append(key)
                .append('=')
                .append(value.toString().replace('\0', ' '))
                .append('\0');
    }

    private static void save() throws IOException {
        try (OutputStream out = new FileOutputStream(Objects.requireNonNull(file), true)) {
            out.write(entries.toString().getBytes(StandardCharsets.UTF_8));
        }
        entries.setLength(0);
    }

    private static Object call(Object target, String type, String method) throws ReflectiveOperationException {
        return Objects.requireNonNull(callOrNull(target, type, method), method);
    }

    /** Calls a method as a public type declares it, since the target's own class may be hidden. */
    private static @Nullable Object callOrNull(Object target, String type, String method)
            throws ReflectiveOperationException {
        return load(target, type).getMethod(method).invoke(target);
    }

    private static Class<?> load(Object beside, String type) throws ClassNotFoundException {
        return Class.forName(type, false, beside.getClass().getClassLoader());
    }
}

package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.judge.history.History.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a few files against a class path, with the compiler of the JVM that is running. */
final class Javac {
    /** The errors that no option or library of a build could avoid. */
    private static final Pattern SYNTAX =
            Pattern.compile("compiler\\.err\\.(expected\\d?|illegal\\.start.*|premature\\.eof|unclosed.*|not\\.stmt)");

    private Javac() {}

    /**
     * The class files by name; empty if there is no compiler, or it failed.
     *
     * @param sources each file's bytes, by its name
     * @throws BuildFailed if one is not Java at all
     */
    static Optional<Map<String, byte[]>> compile(Map<Path, byte[]> sources, List<Path> classPath, List<String> options)
            throws IOException {
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        Optional<Map<String, byte[]>> classes = compile(sources, classPath, options, messages);
        errors(
                        messages,
                        error -> SYNTAX.matcher(String.valueOf(error.getCode())).matches())
                .findFirst()
                .ifPresent(error -> {
                    throw new BuildFailed(error);
                });
        return classes;
    }

    /** Those of the compiler's errors that pass a test, each on a line. */
    static Stream<String> errors(
            DiagnosticCollector<JavaFileObject> messages, Predicate<Diagnostic<? extends JavaFileObject>> wanted) {
        return messages.getDiagnostics().stream()
                .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
                .filter(wanted)
                .map(error -> Labels.visible((error.getSource() == null
                                ? ""
                                : error.getSource().getName() + ":" + error.getLineNumber() + ": ")
                        + error.getMessage(Locale.ROOT)
                                .replaceAll("\\s*\\n\\s*", "; ")
                                .replaceAll(" +", " ")));
    }

    /** The same, with all that the compiler says in a collector. */
    static Optional<Map<String, byte[]>> compile(
            Map<Path, byte[]> sources,
            List<Path> classPath,
            List<String> options,
            DiagnosticCollector<JavaFileObject> messages)
            throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            return Optional.empty();
        }
        Map<String, ByteArrayOutputStream> written = new TreeMap<>();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(messages, Locale.ROOT, StandardCharsets.UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
                @Override
                public JavaFileObject getJavaFileForOutput(
                        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
                    return new SimpleJavaFileObject(Path.of("out.class").toUri(), kind) {
                        @Override
                        public OutputStream openOutputStream() {
                            return written.computeIfAbsent(
                                    className.replace('.', '/') + ".class", name -> new ByteArrayOutputStream());
                        }
                    };
                }
            };
            List<String> all = Stream.concat(
                            options.stream(), Stream.of("-proc:none", "-implicit:none", "-nowarn", "-Xlint:none"))
                    .toList();
            return compiler.getTask(
                                    Writer.nullWriter(),
                                    inMemory,
                                    messages,
                                    all,
                                    null,
                                    sources.entrySet().stream().map(Source::new).toList())
                            .call()
                    ? Optional.of(written.entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, file -> file.getValue().toByteArray())))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty(); // it does not know that release of Java
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final Map.Entry<Path, byte[]> file;

        Source(Map.Entry<Path, byte[]> file) {
            super(file.getKey().toUri(), Kind.SOURCE);
            this.file = file;
        }

        @Override
        public String getName() {
            return file.getKey().toString();
        }

        /** As under {@code java Foo.java}, a public class need not have its file's name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info") || super.isNameCompatible(simpleName, kind);
        }

        /** An editor may have put a byte order mark first. */
        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return new String(file.getValue(), StandardCharsets.UTF_8).replaceFirst("^\\uFEFF", "");
        }
    }
}

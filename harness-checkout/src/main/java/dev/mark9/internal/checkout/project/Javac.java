package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            return Optional.empty();
        }
        Map<String, ByteArrayOutputStream> written = new TreeMap<>();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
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
            if (compiler.getTask(
                            Writer.nullWriter(),
                            inMemory,
                            messages,
                            all,
                            null,
                            sources.entrySet().stream().map(Source::new).toList())
                    .call()) {
                return Optional.of(written.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, file -> file.getValue().toByteArray())));
            }
        } catch (IllegalArgumentException e) {
            return Optional.empty(); // it does not know that release of Java
        }
        messages.getDiagnostics().stream()
                .filter(message ->
                        SYNTAX.matcher(String.valueOf(message.getCode())).matches())
                .findFirst()
                .ifPresent(error -> {
                    throw new BuildFailed(Labels.visible(error.getSource().getName() + ":" + error.getLineNumber()
                            + ": " + error.getMessage(Locale.ROOT)));
                });
        return Optional.empty();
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

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return new String(file.getValue(), StandardCharsets.UTF_8);
        }
    }
}

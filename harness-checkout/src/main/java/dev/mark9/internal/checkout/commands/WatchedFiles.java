package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.SourceFiles;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some source files at one moment. The benchmarks are in them, so each side runs its own. */
final class WatchedFiles implements Watched {
    private final SourceFiles compiler;
    private final Map<Path, byte[]> texts;

    /** All moments so far, by their ids. */
    private final Map<String, WatchedFiles> moments;

    private Planner.@Nullable Source compiled;

    WatchedFiles(List<Path> files, SourceFiles compiler, Map<String, WatchedFiles> moments) {
        files.stream().filter(file -> !SourceFiles.isSource(file)).findFirst().ifPresent(file -> {
            throw new BadInput("watch takes Java files, and " + file + " is none. Give a library with --cp.");
        });
        this.compiler = compiler;
        this.moments = moments;
        texts = SourceFiles.read(files);
    }

    private Planner.Source compiled() {
        compiled = compiled != null ? compiled : compiler.compile(texts, List.of(), List.of());
        return compiled;
    }

    @Override
    public String id() {
        String id = Long.toHexString(Checksum.of(texts.values().stream()));
        moments.putIfAbsent(id, this);
        return id;
    }

    private WatchedFiles at(String id) {
        return Objects.requireNonNull(moments.get(id));
    }

    @Override
    public Set<Path> folders() {
        return texts.keySet().stream()
                .map(file -> file.toAbsolutePath().getParent())
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> editsSince(String earlier) {
        return texts.keySet().stream()
                .filter(file ->
                        !Arrays.equals(texts.get(file), at(earlier).texts.get(file)))
                .map(Path::toString)
                .toList();
    }

    @Override
    public int cases() {
        return new Planner(compiler.settings()).run(compiled()).cases().size();
    }

    @Override
    public RunData compare(String earlier, Pipeline pipeline) {
        Plan plan = new Planner(compiler.settings()).compare(at(earlier).compiled(), compiled());
        // With no base, sides that are the same would be taken for a test of the gate, and measured.
        return pipeline.run(
                plan,
                RunInfoFactory.of(Command.COMPARE, List.of(), compiler.settings())
                        .between(earlier, id(), false));
    }

    @Override
    public WorkChange withSources(WorkChange work, String earlier) {
        return work;
    }

    @Override
    public String keep(Path name) throws IOException {
        StringJoiner commands = new StringJoiner(" && ");
        int number = 0;
        for (Map.Entry<Path, byte[]> file : texts.entrySet()) {
            Path copy = Files.write(
                    Files.createDirectories(name)
                            .resolve(++number + "-" + file.getKey().getFileName()),
                    file.getValue());
            commands.add(Shell.line(List.of(
                    "cp", copy.toString(), file.getKey().toAbsolutePath().toString())));
        }
        return commands.toString();
    }

    @Override
    public void close() {}
}

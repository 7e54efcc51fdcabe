package dev.mark9.corpus;

import dev.mark9.corpus.trace.Replay;
import dev.mark9.corpus.trace.ReplayLauncher;
import dev.mark9.corpus.trace.TraceFile;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.settings.Settings;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** One folder of recordings, all from one machine, JVM and load, and all of single forks or all of pairs. */
record Condition(Path folder, List<TraceFile> recordings) {
    /** These play no part in tuning, so that their figures say how a policy does on code that it has not seen. */
    static final Set<String> HELD_OUT = Set.of(
            "commonmark", "jodaTime", "jacksonWrite", "protobuf", "caffeine", "escapeHtml", "bzip2", "hdrHistogram");

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".traces"))
                    .sorted()
                    .toList();
        }
    }

    static Condition read(Path folder) throws IOException {
        return new Condition(
                folder,
                files(folder).parallelStream()
                        .map(file -> {
                            try {
                                return TraceFile.read(file);
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        })
                        .toList());
    }

    boolean isPaired() {
        return recordings.get(0).launches().stream().anyMatch(launch -> launch.size() > 1);
    }

    List<String> benchmarks(boolean heldOut) {
        return new ReplayLauncher(recordings, OptionalLong.empty())
                .recorded().keySet().stream()
                        .filter(name -> HELD_OUT.contains(name.substring(name.lastIndexOf('.') + 1)) == heldOut)
                        .toList();
    }

    Replay replay(int seed, List<String> options) {
        return new Replay(
                new ReplayLauncher(recordings, OptionalLong.of(seed)),
                Settings.parse(Stream.concat(options.stream(), Stream.of("--seed=" + seed))
                        .toList()));
    }

    /** Each benchmark's time from the late part of every launch. It is kept in the folder, so that a changed policy meets the same answers. */
    Map<String, Double> longAnswers() throws IOException {
        Path file = folder.resolve("answers-" + recordings.size() + ".properties");
        Properties answers = new Properties();
        if (Files.notExists(file)) {
            ReplayLauncher inOrder = new ReplayLauncher(recordings, OptionalLong.empty());
            Settings settings =
                    Settings.parse(List.of("--warmup=3s", "--max-time=48s", "--forks=" + recordings.size()));
            for (CaseData result : new Replay(inOrder, settings)
                    .run(inOrder.recorded().keySet())
                    .results()) {
                answers.setProperty(
                        result.benchmark(), Double.toString(result.time().value()));
            }
            try (Writer out = Files.newBufferedWriter(file)) {
                answers.store(out, null);
            }
        }
        try (Reader in = Files.newBufferedReader(file)) {
            answers.load(in);
        }
        Map<String, Double> nanos = new HashMap<>();
        answers.stringPropertyNames().forEach(name -> nanos.put(name, Double.valueOf(answers.getProperty(name))));
        return nanos;
    }
}

package dev.mark9.corpus;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.output.store.ResultFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Records the corpus, or replays it. The script beside this module's POM starts it. */
public final class Main {
    private static final String USAGE = """
            corpus record FOLDER LAUNCHES [--pairs] [--load] [--jvm=PATH] [other options of Mark9's]
            corpus replay FOLDER... [--seeds=N] [--tuning-only] [options of Mark9's]
            corpus resample RESULT.json... [--tables=N] [options of Mark9's]""";

    private Main() {}

    public static void main(String[] args) throws IOException {
        Map<Boolean, List<String>> words =
                Arrays.stream(args).collect(Collectors.partitioningBy(word -> word.startsWith("--")));
        List<String> operands = words.getOrDefault(false, List.of());
        List<String> options = new ArrayList<>(words.getOrDefault(true, List.of()));
        if (operands.size() == 3 && operands.get(0).equals("record")) {
            List<Path> classPath = ClassPath.parse(List.of(System.getProperty("java.class.path")));
            Recorder.into(
                    Path.of(operands.get(1)),
                    Integer.parseInt(operands.get(2)),
                    options,
                    new Planner.Source(classPath.subList(0, 1), classPath.subList(1, classPath.size())));
        } else if (operands.size() > 1 && operands.get(0).equals("replay")) {
            replay(operands.subList(1, operands.size()), options);
        } else if (operands.size() > 1 && operands.get(0).equals("resample")) {
            List<RunData> runs = operands.stream()
                    .skip(1)
                    .map(file -> ResultFiles.read(Path.of(file)))
                    .toList();
            System.out.print(new Resampling(runs).report(takeCount(options, "--tables=", 1000), options));
        } else {
            System.err.println(USAGE);
            System.exit(2);
        }
    }

    private static int takeCount(List<String> options, String prefix, int fallback) {
        Optional<String> given =
                options.stream().filter(option -> option.startsWith(prefix)).findFirst();
        given.ifPresent(options::remove);
        return given.map(option -> Integer.parseInt(option.substring(prefix.length())))
                .orElse(fallback);
    }

    private static Condition condition(String folder) throws IOException {
        if (!Files.isDirectory(Path.of(folder))
                || Condition.files(Path.of(folder)).isEmpty()) {
            throw new IOException(folder + " is not a folder of .traces files");
        }
        return Condition.read(Path.of(folder));
    }

    private static void replay(List<String> folders, List<String> options) throws IOException {
        boolean tuningOnly = options.remove("--tuning-only");
        Scores scores = new Scores(takeCount(options, "--seeds=", 4), options);
        for (String folder : folders) {
            Condition condition = condition(folder);
            scores.add(condition, false);
            if (!tuningOnly) {
                scores.add(condition, true);
            }
        }
        System.out.println(scores);
    }
}

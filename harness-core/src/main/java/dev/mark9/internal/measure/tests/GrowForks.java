package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.process.Parallel;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.fork.grow.GrowProtocol;
import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import dev.mark9.internal.judge.growth.Climb;
import dev.mark9.internal.judge.growth.Lab;
import dev.mark9.internal.judge.growth.Search;
import dev.mark9.internal.measure.count.Decoder;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.result.Counts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A guarded fork for each side, which has recorded some tests and replays them with larger inputs. */
final class GrowForks implements Lab, AutoCloseable {
    /** A grown input may ask for any amount of memory. */
    private static final String HEAP = "-Xmx768m";

    private final List<Fork> forks = new ArrayList<>();

    /** The tests that need what the guard refuses. */
    final Set<String> refused = new TreeSet<>();

    /**
     * Starts the forks, and has them record.
     *
     * @throws ForkFailed if one cannot
     */
    GrowForks(List<TestSide> sides, List<TestCounts> tests, boolean counting) {
        try {
            for (TestSide side : sides) {
                forks.add(launch(side, counting));
            }
            List<Step> steps = Step.counting(0, tests.stream());
            Parallel.map(
                            IntStream.range(0, sides.size()).boxed().toList(),
                            2,
                            side -> ask(
                                    side,
                                    GrowProtocol.RECORD,
                                    sides.get(side).orders(List.of(), steps).toString()))
                    .forEach(refused::addAll);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Fork launch(TestSide side, boolean counting) {
        TestTools tools = side.tools;
        try {
            List<String> arguments = new ArrayList<>(side.forGrowing(counting));
            Collections.addAll(
                    arguments, HEAP, "-Djava.io.tmpdir=" + Files.createDirectories(tools.workspace.newFile(".tmp")));
            return Launcher.of(tools.settings.without(Options.JOBS).without(Options.SHOW_COMMAND), tools.workspace)
                    .launch(tools.cases.untimed("", side.side("")).with(arguments, List.of()), false, Console.SILENT);
        } catch (IOException e) {
            throw BadInput.io("Cannot grow inputs", e);
        }
    }

    List<String> ask(int side, String... words) {
        return ask(side, List.of(words));
    }

    private List<String> ask(int side, List<String> words) {
        return forks.get(side)
                .command(Stream.concat(Stream.of(ProfilerCommands.ASK, GrowProtocol.GROWER), words.stream())
                        .toArray(String[]::new));
    }

    int newest() {
        return forks.size() - 1;
    }

    private List<List<String>> askAll(String command, List<String> words) {
        List<String> all = Stream.concat(Stream.of(command), words.stream()).toList();
        return Parallel.map(IntStream.range(0, forks.size()).boxed().toList(), 2, side -> ask(side, all));
    }

    /** The seeds whose calls are the same on all sides. Places are watched in some methods, or in all if there are none. */
    List<Search.Seed> seeds(Collection<String> watched) {
        List<String> words = askAll(GrowProtocol.SEEDS, List.copyOf(watched)).get(newest());
        List<String> shapes = IntStream.range(0, words.size() / 2)
                .mapToObj(i -> words.get(2 * i))
                .toList();
        List<List<String>> signatures = askAll(GrowProtocol.SIGNATURES, shapes);
        return IntStream.range(0, shapes.size())
                .filter(i ->
                        signatures.get(0).get(i).equals(signatures.get(newest()).get(i)))
                .mapToObj(i -> new Search.Seed(Shape.decode(shapes.get(i)), Double.parseDouble(words.get(2 * i + 1))))
                .toList();
    }

    @Override
    public List<List<Counts>> count(List<Request> requests, long work) {
        List<List<String>> sides = askAll(
                GrowProtocol.COUNT,
                Stream.concat(
                                Stream.of(Long.toString(work)),
                                requests.stream()
                                        .flatMap(request -> Stream.of(
                                                request.shape().encode(),
                                                request.copies().stream()
                                                        .map(String::valueOf)
                                                        .collect(Collectors.joining(" ")))))
                        .toList());
        return IntStream.range(0, requests.size())
                .mapToObj(i -> sides.stream()
                        .map(words -> counts(
                                words.get(2 * i).split(" ", 0),
                                words.get(2 * i + 1).split(" ", 0)))
                        .toList())
                .toList();
    }

    private static Counts counts(String[] ends, String[] places) {
        Map<Integer, Long> byPlace = new LinkedHashMap<>();
        for (int i = 0; i + 1 < places.length; i += 2) {
            byPlace.put(Integer.valueOf(places[i]), Long.valueOf(places[i + 1]));
        }
        return new Counts(
                IntStream.range(0, ends.length / 2)
                        .mapToObj(i -> Long.valueOf(ends[2 * i + 1]))
                        .toList(),
                Replay.End.valueOf(ends[ends.length - 2]),
                byPlace);
    }

    /** Where each side's work goes at some number of copies. */
    List<Work> work(Shape shape, int copies) {
        return askAll(GrowProtocol.DUMP, List.of(Long.toString(Climb.WORK), shape.encode(), Integer.toString(copies)))
                .stream()
                .map(words -> {
                    TestCounts counts = new TestCounts("");
                    words.forEach(dump -> counts.dumps.add(new Dumped(
                            new Decoder(ByteBuffer.wrap(Base64.getDecoder().decode(dump))).block(),
                            new ArrayList<>())));
                    return TestCounts.work(List.of(counts), true, 1);
                })
                .toList();
    }

    @Override
    public void close() {
        forks.stream().map(Fork::closing).toList().forEach(Runnable::run);
    }
}

package dev.mark9.corpus.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole engine, on traces of real libraries' forks. */
class ReplayTest {
    private static final Path TRACES = Path.of("src/test/resources/traces");
    private static final List<TraceFile> SINGLES = read("jdk17");
    private static final List<TraceFile> PAIRS = read("jdk17-pairs");

    /** Twelve pairs each of benchmarks whose launches differ by the usual 1% to 3%. */
    private static final List<TraceFile> MANY_PAIRS = read("jdk17-gate");

    private static List<TraceFile> read(String folder) {
        List<TraceFile> all = new ArrayList<>();
        try (Stream<Path> files = Files.list(TRACES.resolve(folder))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".traces"))
                    .sorted()
                    .toList()) {
                all.add(TraceFile.read(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    private static Replay replay(List<TraceFile> files, int seed, String... options) {
        return new Replay(
                new ReplayLauncher(files, OptionalLong.of(seed)),
                Settings.parse(List.of(options)).with(Options.SEED, Integer.toString(seed)));
    }

    private static RunData run(int seed, String... options) {
        Replay replay = replay(SINGLES, seed, options);
        return replay.run(replay.launcher().recorded().keySet());
    }

    private static RunData compare(int seed, int percent, String... options) {
        Replay replay = replay(PAIRS, seed, options);
        return replay.compare(replay.launcher().recorded().keySet(), percent);
    }

    @Test
    void aTraceSurvivesBeingSaved(@TempDir Path folder) throws IOException {
        ReplayLauncher machine = new ReplayLauncher(SINGLES, OptionalLong.of(5));
        RecordingLauncher recorder = new RecordingLauncher(machine, machine::nanoTime);
        Settings settings = Settings.parse(List.of("--seed=1", "--forks=3"));
        Plan plan = Plan.of(List.of(new ComparisonGroup(
                List.of(Replay.caseOf(machine.recorded().keySet().iterator().next(), "", 1)))));
        Engine engine = new Engine(plan, settings, new Calibrations(plan, settings, recorder, new HashMap<>()));
        RunInfo info = RunInfo.bare("run", 1, "");
        CaseData live = engine.run(
                        new RunState(engine.runPlan(info, "", "")),
                        recorder,
                        machine::nanoTime,
                        Console.SILENT,
                        pass -> {})
                .results()
                .get(0);
        recorder.traces().write(folder.resolve("file"));

        ReplayLauncher launcher =
                new ReplayLauncher(List.of(TraceFile.read(folder.resolve("file"))), OptionalLong.empty());
        CaseData replayed = new Replay(launcher, settings)
                .run(launcher.recorded().keySet())
                .results()
                .get(0);
        assertThat(replayed.figures()).isEqualTo(live.figures());
        assertThat(replayed.counts()).isEqualTo(live.counts());
        assertThat(replayed.elapsedSeconds()).isCloseTo(live.elapsedSeconds(), within(1e-6));
    }

    @Test
    void theFastFigureIsNearThatOfALongWarmup() {
        List<CaseData> warmed =
                run(1, "--warmup=3s", "--max-time=48s", "--forks=8").results();
        List<CaseData> fast = run(1).results();
        for (int i = 0; i < fast.size(); i++) {
            assertThat(fast.get(i).time().value())
                    .as(fast.get(i).label())
                    .isCloseTo(warmed.get(i).time().value(), withinPercentage(10));
        }
    }

    @Test
    void aBusyHostIsNotBlamedOnTheCode() {
        Replay replay = replay(read("jdk17-busy"), 1, "--forks=3");

        assertThat(replay.run(replay.launcher().recorded().keySet()).results())
                .hasSize(2)
                .allSatisfy(result -> {
                    assertThat(new CaseNoise(result).busyShare()).isGreaterThan(0.25);
                    assertThat(result.raw()).isGreaterThan(1.1 * result.time().value());
                    assertThat(result.warnings())
                            .extracting(WarningData::id)
                            .doesNotContain("multimodal", "forks-disagree", "level-shift");
                });
    }

    @Test
    void everyForkAndCaseSaysWhyItStopped() throws IOException {
        RunData run = run(2);
        StringWriter report = new StringWriter();
        Reports.write(run, Format.TEXT, true, Screen.PLAIN, report);
        assertThat(run.results()).isNotEmpty().allSatisfy(result -> {
            assertThat(result.stopReason()).isIn(StopReason.PRECISE, StopReason.BUDGET, StopReason.OVERTIME);
            assertThat(result.forks())
                    .allSatisfy(fork -> assertThat(report.toString())
                            .contains(fork.progress().stopReason().explanation));
        });
        assertThat(run(2, "--forks=2").results())
                .extracting(CaseData::stopReason)
                .containsOnly(StopReason.FIXED_FORKS);
    }

    @Test
    void aBudgetThatIsGivenMeansTheSameAsTheDefault() {
        assertThat(run(3, "--max-time=5s").results()).usingRecursiveComparison().isEqualTo(run(3).results());
        assertThat(compare(3, 3, "--max-time=20s").comparisons())
                .isEqualTo(compare(3, 3).comparisons());
    }

    /** The verdicts of several tables, each with a draw of its own. Any pass that is no speed-up counts as {@code same}. */
    private static List<Verdict> verdicts(int percent, int threshold) {
        return IntStream.rangeClosed(1, 5)
                .mapToObj(seed -> replay(MANY_PAIRS, seed, "--threshold=" + threshold + "%"))
                .flatMap(
                        replay -> replay.compare(replay.launcher().recorded().keySet(), percent).comparisons().stream())
                .map(each -> each.isOnlyNotSlower() ? Verdict.SAME : each.verdict())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"5, 2, SLOWER, 0.8", "4, 2, SLOWER, 0.5", "3, 1, SLOWER, 0.4", "0, 5, SAME, 0.95", "0, 2, SAME, 0.6"})
    void theGateDecidesSmallChangesAndNeverWrongly(int percent, int threshold, Verdict right, double share) {
        List<Verdict> verdicts = verdicts(percent, threshold);
        System.out.println("replayed " + percent + " " + threshold + " " + Collections.frequency(verdicts, right));
        assertThat(verdicts).isSubsetOf(right, Verdict.INCONCLUSIVE);
        assertThat((double) Collections.frequency(verdicts, right) / verdicts.size())
                .isGreaterThanOrEqualTo(share);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theGateFindsALargeSlowdownAndNoneInTheSameCode(int seed) {
        RunData slower = compare(seed, 50);
        assertThat(slower.comparisons())
                .isNotEmpty()
                .extracting(ComparisonData::verdict)
                .containsOnly(Verdict.SLOWER);
        assertThat(slower.results()).extracting(CaseData::stopReason).contains(StopReason.DECIDED);
        assertThat(Outcome.of(slower, Settings.DEFAULTS).status()).isEqualTo(Outcome.REGRESSION);
        assertThat(compare(seed, 0).comparisons())
                .extracting(ComparisonData::verdict)
                .doesNotContain(Verdict.SLOWER, Verdict.FASTER);
    }
}

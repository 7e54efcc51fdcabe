package dev.mark9.internal.define.plan;

import dev.mark9.Mode;
import dev.mark9.Threads;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.jmh.JmhCases;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives a benchmark a case for each of its modes and thread counts. The settings' replace the benchmark's own. */
public record Variants(Settings settings) {
    public List<Case> of(Definition written, Map<String, String> params, Side side) {
        Definition collecting = settings.get(Options.FORCE_GC) ? written.collectingGarbage() : written;
        Definition definition = settings.get(Options.AWAIT) ? collecting.withCalls(Call::awaiting) : collecting;
        ModeSettings modeSettings = definition.traits().modeSettings();
        List<Mode> modes = chosen(Options.MODE, modeSettings.modes());
        int group = modeSettings.groupSize();
        List<Integer> counts = chosen(Options.THREADS, modeSettings.threads()).stream()
                .map(count -> count == Threads.CORES ? Runtime.getRuntime().availableProcessors() : count)
                .map(count -> (count + group - 1) / group * group)
                .distinct()
                .toList();
        String unit = settings.find(Options.UNIT).map(Parsers::spell).orElse(modeSettings.unit());
        int calls = settings.find(Options.CALLS).orElse(modeSettings.calls());
        List<Case> cases = new ArrayList<>();
        for (Mode mode : modes) {
            for (int threads : counts) {
                boolean batched = mode == Mode.FIXED_WORK || mode == Mode.COLD_START;
                // JMH's batch size counts in every mode.
                int unbatched = definition.traits().jmh().isPresent() ? modeSettings.calls() : 1;
                ModeData data = new ModeData(
                        JmhCases.isColdStart(definition, mode) ? Mode.COLD_START : mode,
                        unit,
                        threads,
                        batched ? calls : unbatched,
                        definition.traits().jmh().isPresent());
                Map<String, String> all = new LinkedHashMap<>(params);
                if (modes.size() > 1) {
                    all.put(ModeData.MODE_PARAM, data.label());
                }
                if (counts.size() > 1) {
                    all.put(ModeData.THREADS_PARAM, Integer.toString(threads));
                }
                cases.addAll(atEachRate(new Case(definition, all, side, data), modes));
            }
        }
        return cases.stream().distinct().toList();
    }

    private List<Case> atEachRate(Case subject, List<Mode> modes) {
        List<Double> rates = chosen(Options.RATE, List.of());
        ModeData mode = subject.mode();
        if (!rates.isEmpty() && !modes.contains(Mode.LATENCY)) {
            throw new BadInput("--rate is for the latency mode, which "
                    + subject.definition().name() + " is not in. Give --mode latency.");
        } else if (rates.isEmpty() || !mode.is(Mode.LATENCY)) {
            return List.of(subject);
        } else if (subject.isThreaded() || mode.calls() > 1) {
            throw new BadInput("--rate schedules single calls on one ordinary thread, but "
                    + subject.definition().name()
                    + (mode.calls() > 1
                            ? " has a batch size."
                            : subject.isVirtual()
                                    ? " runs on virtual threads."
                                    : subject.isCoordinated()
                                            ? " needs threads of its own."
                                            : " has several threads. Give --threads 1.")
                    + " Otherwise --exclude it, or leave out --rate.");
        }
        return rates.stream()
                .map(rate -> {
                    Map<String, String> params = new LinkedHashMap<>(subject.params());
                    params.put(ModeData.RATE_PARAM, Parsers.plain(Math.round(rate * 1000) / 1000.0));
                    return new Case(
                            subject.definition(),
                            params,
                            subject.side(),
                            new ModeData(mode.name(), mode.unit(), 1, 1, mode.jmh(), rate));
                })
                .toList();
    }

    /** At most how many cases each combination of parameters gives. */
    int count(Definition definition) {
        ModeSettings modeSettings = definition.traits().modeSettings();
        return chosen(Options.MODE, modeSettings.modes()).size()
                * chosen(Options.THREADS, modeSettings.threads()).size()
                * Math.max(1, chosen(Options.RATE, List.of()).size());
    }

    private <T> List<T> chosen(Option<List<T>> option, List<T> own) {
        return (settings.has(option) ? settings.all(option).stream().flatMap(List::stream) : own.stream())
                .distinct()
                .toList();
    }
}

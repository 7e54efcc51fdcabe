package dev.mark9.internal.tally;

import dev.mark9.internal.compare.Pairing;
import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.Note;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.diagnose.Diagnosis;
import dev.mark9.internal.diagnose.Evidence;
import dev.mark9.internal.samples.QuietLevel;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A run so far. It can give a result at any moment, from any thread. */
public final class Ledger {
    private static final double PRESET_SLACK = 2.5;

    private final Agenda agenda;
    private final Settings settings;
    private final List<HeatTally> heats;
    private final boolean[] finished;
    private final double[] quietProbes;

    public Ledger(Agenda agenda) {
        this.agenda = agenda;
        this.settings = Settings.parse(agenda.settings());
        this.quietProbes = new double[agenda.environments().size()];
        this.finished = new boolean[agenda.heats().size()];
        Pairing pairing = new Pairing(settings, Math.max(1, agenda.comparisons()));
        this.heats = agenda.heats().stream()
                .map(heads -> new HeatTally(
                        heads, pairing, agenda.run().isComparison(), environment -> quietProbes[environment]))
                .toList();
    }

    public Agenda agenda() {
        return agenda;
    }

    public synchronized void add(Pass pass) {
        pass.forks().forEach((member, fork) -> {
            int environment = agenda.heats().get(pass.heat()).get(member).environment();
            double known = quietProbes[environment];
            if (fork.quietProbe() > 0
                    && (known == 0 || fork.quietProbe() < known || QuietLevel.agree(fork.quietProbe(), known))) {
                quietProbes[environment] = fork.quietProbe();
                if (known > 0 && !QuietLevel.agree(fork.quietProbe(), known)) {
                    reopen();
                }
            }
        });
        heats.get(pass.heat()).add(pass);
        finished[pass.heat()] = heats.get(pass.heat()).finished();
    }

    /** Cases that finished at what has turned out to be a busy level get their chance of quiet forks. */
    private void reopen() {
        for (int heat = 0; heat < finished.length; heat++) {
            finished[heat] = finished[heat] && heats.get(heat).finished();
        }
    }

    /** The heats that need another pass. */
    public synchronized List<Integer> pending() {
        return IntStream.range(0, heats.size())
                .filter(heat -> !finished[heat])
                .boxed()
                .toList();
    }

    public synchronized boolean isFinished(int heat) {
        return finished[heat];
    }

    /** The cases of a heat that have not failed. */
    public synchronized List<Integer> running(int heat) {
        return heats.get(heat).running();
    }

    public synchronized int passes(int heat) {
        return heats.get(heat).passes();
    }

    /** What a heat will take at most, if its forks keep to the budget. */
    public synchronized double secondsLeft(int heat) {
        HeatTally tally = heats.get(heat);
        int fixed = tally.fixedForks();
        if (finished[heat]) {
            return 0;
        } else if (fixed > 0) {
            return (fixed - tally.passes()) * (tally.passes() == 0 ? 1 : tally.seconds() / tally.passes());
        }
        return Math.max(1, tally.budgetSeconds() - tally.seconds());
    }

    /** The results of one heat's cases, with their warnings. */
    public synchronized List<CaseData> results(int heat) {
        HeatTally tally = heats.get(heat);
        Map<Integer, CaseData> results = tally.failed();
        tally.figures().forEach((member, figures) -> {
            CaseHead head = agenda.heats().get(heat).get(member);
            Evidence evidence = new Evidence(
                    head,
                    figures,
                    agenda.environments().get(head.environment()),
                    quietProbes[head.environment()],
                    settings.alpha(),
                    settings.get(Options.PRECISION),
                    tolerance());
            List<Note> notes = new ArrayList<>(settings.isSmoke() ? List.of() : Diagnosis.of(evidence));
            agenda.warnings().stream()
                    .filter(note -> member > 0 && !head.ignoredWarnings().contains(note.id()))
                    .forEach(notes::add);
            results.put(member, figures.withWarnings(notes));
        });
        return List.copyOf(results.values());
    }

    /** A precision that the user gave is a demand, and a preset's only an aim. A comparison aims at a verdict instead. */
    private double tolerance() {
        return agenda.run().isComparison()
                ? Double.POSITIVE_INFINITY
                : settings.get(Options.PRECISION) * (settings.has(Options.PRECISION) ? 1 : PRESET_SLACK);
    }

    public synchronized RunData result() {
        Map<Object, CaseData> results = new LinkedHashMap<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>(agenda.unmatched());
        for (int heat = 0; heat < heats.size(); heat++) {
            HeatTally tally = heats.get(heat);
            CaseHead head = agenda.heats().get(heat).get(0);
            Optional<Failure> unlinked = tally.unlinked().filter(this::showsNewCode);
            if (unlinked.isPresent()) {
                unmatched.add(new Unmatched(
                        head.benchmark(),
                        head.params(),
                        "added",
                        "on the old side " + unlinked.get().cause().replaceFirst("; add its library.*", "")));
                continue;
            }
            // A baseline with many rivals is in several heats; its first stands for it, unless a later one failed.
            results(heat)
                    .forEach(result ->
                            results.merge(List.of(result.key(), result.variant()), result, (a, b) -> b.ok() ? a : b));
            comparisons.addAll(tally.comparisons(tally.figures()));
            if (agenda.run().isComparison() && !tally.failed().isEmpty()) {
                unmatched.add(new Unmatched(head.benchmark(), head.params(), "failed"));
            }
        }
        return new RunData(
                RunData.FORMAT_VERSION,
                agenda.run(),
                pending().isEmpty(),
                agenda.environments().get(0),
                agenda.environments(),
                settings.describe(agenda.run().isComparison() ? Command.COMPARE : Command.RUN),
                List.copyOf(results.values()),
                comparisons,
                unmatched,
                agenda.differences());
    }

    /** If no case at all can find its classes, a library is missing from the old side, and a gate must not pass. */
    private boolean showsNewCode(Failure unlinked) {
        return !unlinked.toString().contains(NoClassDefFoundError.class.getName())
                || agenda.comparisons() > heats.size()
                || heats.stream().anyMatch(HeatTally::isCompared);
    }
}

package dev.mark9.internal.define.discovery;

import dev.mark9.Baseline;
import dev.mark9.IgnoreWarnings;
import dev.mark9.JvmArgs;
import dev.mark9.Measure;
import dev.mark9.Mode;
import dev.mark9.OperationsPerCall;
import dev.mark9.Threads;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads and checks what Mark9's annotations say of how a benchmark is run. */
record Mark9Traits(List<Classes.Member> group, Annotated annotations, ProblemCollector faults) {
    Traits read() {
        Set<String> ignored = new TreeSet<>();
        annotations
                .all(IgnoreWarnings.class.getName(), "value")
                .flatMap(List::stream)
                .forEach(id -> {
                    try {
                        ignored.add(Parsers.choice(WarningId.class).apply(id).id());
                    } catch (IllegalArgumentException e) {
                        fault("@IgnoreWarnings names '" + id + "', which is no warning", "Please " + e.getMessage());
                    }
                });
        return new Traits(
                group.stream().anyMatch(member -> Annotated.on(member.method()).has(Baseline.class.getName())),
                positive(OperationsPerCall.class, "value"),
                Stream.concat(
                                annotations.list(JvmArgs.class.getName(), "value").stream(),
                                annotations
                                        .text(Threads.class.getName(), "virtual")
                                        .filter("true"::equals)
                                        .map(virtual -> JmhExecutors.VIRTUAL_FLAG)
                                        .stream())
                        .toList(),
                ignored,
                modeSettings(),
                Optional.empty());
    }

    private ModeSettings modeSettings() {
        List<Mode> modes = annotations.list(Measure.class.getName(), "value").stream()
                .map(Mode::valueOf)
                .toList();
        String unit = annotations.text(Measure.class.getName(), "unit").orElse("");
        if (!unit.isEmpty() && Unit.find(unit).isEmpty()) {
            fault("@Measure has the unit '" + unit + "'", "Choose from ns, us, ms, s, min, h and day");
        }
        List<Integer> shares = new ArrayList<>();
        for (Classes.Member member : group) {
            List<Integer> own = group.size() == 1 ? List.of(1) : threads(Annotated.on(member.method()));
            if (own.size() > 1) {
                fault("a member of a group has one count in @Threads", "Sweep whole groups with @Threads on the class");
            }
            shares.add(own.get(0) == Threads.CORES ? Runtime.getRuntime().availableProcessors() : own.get(0));
        }
        return new ModeSettings(
                modes.isEmpty() ? List.of(Mode.TIME) : modes,
                Unit.find(unit).map(Parsers::spell).orElse(""),
                threads(group.size() == 1 ? annotations : annotations.ofClasses()),
                shares,
                positive(Measure.class, "calls"),
                Optional.empty(),
                "");
    }

    private List<Integer> threads(Annotated place) {
        List<Integer> counts = place.list(Threads.class.getName(), "value").stream()
                .map(Integer::valueOf)
                .toList();
        if (counts.stream().anyMatch(count -> count != Threads.CORES && (count < 1 || count > Parsers.MAX_THREADS))) {
            fault("@Threads has " + counts, "Give 1 to " + Parsers.MAX_THREADS + ", or Threads.CORES");
            return List.of(1);
        }
        return counts.isEmpty() ? List.of(1) : counts;
    }

    private int positive(Class<?> annotation, String attribute) {
        int number = annotations
                .text(annotation.getName(), attribute)
                .map(Integer::valueOf)
                .orElse(1);
        if (number < 1) {
            fault(
                    "@" + annotation.getSimpleName() + (attribute.equals("value") ? "" : "'s " + attribute)
                            + " must be at least 1, not " + number,
                    "Correct it");
        }
        return number;
    }

    private void fault(String rule, String fix) {
        faults.add(group.get(0).label(), rule, fix);
    }
}

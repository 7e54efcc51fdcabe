package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.discovery.ClassFile;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibrations;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the calls that the JIT could inline in a clean JVM and not in a dirty one, from its logs in an extra fork of each. */
public record Megamorphic(
        Settings settings, Workspace workspace, Calibrations calibrations, Launcher launcher, Console console) {
    /** The cases that lose most are looked at. Further ones most likely lose at the same calls. */
    private static final int MAX_CASES = 5;

    private static final long NANOS = 700_000_000;

    /** The run with a warning on each dirty case that has such calls, for as long as there is time. */
    public RunData addTo(RunData run, Plan plan, DoubleSupplier secondsLeft) {
        if (!settings.has(Options.DIRTY)) {
            return run;
        }
        Map<CaseId, Double> times = run.results().stream()
                .filter(CaseData::ok)
                .collect(Collectors.toMap(CaseData::id, CaseData::withGc, (first, again) -> first));
        ToDoubleFunction<Case> loss = each -> times.getOrDefault(each.id(), 0.0)
                / each.id().clean().map(times::get).orElse(Double.POSITIVE_INFINITY);
        Map<CaseId, WarningData> found = new HashMap<>();
        for (Case dirty : plan.cases().stream()
                .filter(each -> !settings.isSmoke()
                        && !each.side().label().equals("old")
                        && loss.applyAsDouble(each) > 1 + settings.get(Options.THRESHOLD))
                .sorted(Comparator.comparingDouble(loss).reversed())
                .limit(MAX_CASES)
                .toList()) {
            if (secondsLeft.getAsDouble() > 0
                    && !dirty.definition().traits().ignoredWarnings().contains(WarningId.MEGAMORPHIC.id())) {
                console.status("Reading the JIT's log of " + dirty.label());
                look(dirty).ifPresent(warning -> found.put(dirty.id(), warning));
            }
        }
        console.status("");
        return run.withResults(run.results().stream()
                .map(result ->
                        result.warned(Stream.ofNullable(found.get(result.id())).toList()))
                .toList());
    }

    private Optional<WarningData> look(Case dirty) {
        Case clean = new Case(dirty.definition(), dirty.params(), dirty.side().warmedUpWith(List.of()), dirty.mode());
        try (ClassPath path = new ClassPath(
                dirty.side().classPath(), Jvms.release(dirty.side().java()))) {
            List<String> sites = InliningLog.becameVirtual(log(clean), log(dirty)).entrySet().stream()
                    .map(each -> Labels.brief(each.getValue()) + " at " + place(each.getKey(), path))
                    .distinct()
                    .toList();
            return sites.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new WarningData(
                            WarningId.MEGAMORPHIC.id(),
                            "in the dirty JVM " + (sites.size() == 1 ? "this call meets" : "these calls meet")
                                    + " too many classes to be inlined: " + Differences.some(sites) + ".",
                            "Where production meets as many, the dirty figure is the one to go by.",
                            Map.of("sites", (double) sites.size())));
        } catch (ForkFailed | IOException e) {
            return Optional.empty(); // this JVM keeps no such log; the figures stand without it
        }
    }

    private List<String> log(Case subject) throws IOException {
        return ListingProfiler.log(
                workspace,
                flags -> new ProfiledFork(
                        subject.with(flags, List.of()),
                        calibrations.of(subject).environment(),
                        settings,
                        launcher,
                        Console.SILENT),
                List.of("-XX:+LogCompilation", "-Xbatch"),
                profiled -> {
                    profiled.warmUp();
                    profiled.run(NANOS);
                });
    }

    /** Its file and line if its class is on the class path, and otherwise its method. */
    private static String place(InliningLog.CallSite site, ClassPath path) {
        return path.read(Labels.owner(site.method()).replace('.', '/') + ".class")
                .flatMap(bytes -> ClassFile.place(bytes, Labels.method(site.method()), site.index()))
                .orElse(Labels.brief(site.method()));
    }
}

package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.SideOptions;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.define.plan.Selection;
import dev.mark9.internal.judge.verdict.StoredComparison;
import dev.mark9.internal.judge.verdict.WorkComparison;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.launch.Console;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A comparison in which one side is a result file, or both are. */
record StoredSides(Commands commands, Settings settings, Console console, StoredResultCommands stored) {

    RunData compare(Planner.Source older, Planner.Source newer, RunInfo info) {
        if (settings.get(Options.FAIL_ON_UNMEASURED)) {
            throw new BadInput(
                    "--fail-on-unmeasured needs the classes of both sides, and a stored result has none. Give two jars or folders, or --base.");
        }
        if (settings.has(Options.SHARD)) {
            throw new BadInput(
                    "--shard cannot split a comparison with a stored result. Shard the runs, merge them with report, and compare that.");
        }
        checkStored(older, SideOptions.OLD);
        checkStored(newer, SideOptions.NEW);
        List<String> idle = Options.all().stream()
                .filter(option -> settings.has(option) && !option.is(Trait.STORED))
                .map(Option::flag)
                .toList();
        if (Commands.isResult(older) && Commands.isResult(newer) && !idle.isEmpty()) {
            console.say("Two result files are compared as they were measured, so this has no effect: "
                    + String.join(", ", idle) + ".");
        }
        if (Commands.isResult(older) && Commands.isResult(newer)) {
            PlanValidator.checkCounting(settings, console);
        }
        boolean untimed = settings.get(Options.WORK_ONLY);
        if (settings.has(Options.WORK_THRESHOLD) && !untimed) {
            throw new BadInput(
                    "With a stored result, --work-threshold needs --work-only, and a result of mark9 count.");
        }
        Optional<RunData> storedNewer = Optional.of(newer)
                .filter(Commands::isResult)
                .map(file -> stored.read(file.targets().get(0)));
        RunData before = Commands.isResult(older)
                ? stored.read(older.targets().get(0))
                : measureAlone(older, SideOptions.OLD, storedNewer.orElseThrow());
        RunData after = storedNewer.orElseGet(() -> measureAlone(newer, SideOptions.NEW, before));
        Predicate<String> filter = new Selection(settings).filter();
        return untimed
                ? new WorkComparison(settings).compare(before, after, info, filter)
                : new StoredComparison(before, after, settings).compare(info, filter);
    }

    private void checkStored(Planner.Source source, SideOptions own) {
        own.all().stream()
                .filter(option -> settings.has(option) && Commands.isResult(source))
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInput(
                            option.flag() + " cannot change " + source.targets().get(0)
                                    + ", which is a stored result. Leave it out, or give a jar or a folder.");
                });
    }

    /** The side that is not stored. If it is counted, it makes the calls that the other did. */
    private RunData measureAlone(Planner.Source source, SideOptions own, RunData other) {
        Plan plan = new Planner(settings).run(source, own);
        if (settings.get(Options.WORK_ONLY)) {
            Map<CaseId, Integer> calls = new HashMap<>();
            other.results().forEach(result -> result.work().ifPresent(work -> calls.put(result.key(), work.calls())));
            return commands.count(
                    plan,
                    RunInfoFactory.of(Command.COUNT, Commands.texts(source.targets()), settings),
                    key -> calls.getOrDefault(key, 0));
        }
        StoredComparison.checkTimed(other);
        return commands.measure(
                plan, RunInfoFactory.of(Command.RUN, Commands.texts(source.targets()), settings), DataChange.NONE);
    }
}

package dev.mark9.internal.commands.app;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.MethodKind;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.jmh.JmhCases;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.CoreSet;
import dev.mark9.internal.output.report.Reports;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;

/** Refuses settings that cannot work with a plan, and says once which of its wishes will not be met. */
public final class PlanValidator {
    private PlanValidator() {}

    static void check(Plan plan, Settings settings, Console console) {
        settings.find(Options.DIRECTORY)
                .filter(folder -> !Files.isDirectory(folder))
                .ifPresent(folder -> {
                    throw new BadInput("The --directory " + folder + " does not exist.");
                });
        if (settings.get(Options.RESUME) && !settings.has(Options.JSON) && !settings.get(Options.WORK_ONLY)) {
            throw new BadInput("--resume needs the --json file that the interrupted run was writing.");
        }
        if (settings.get(Options.UNTIL_DECIDED) && (settings.has(Options.FORKS) || settings.isSmoke())) {
            throw new BadInput("--until-decided adds pairs, and " + (settings.isSmoke() ? "--preset smoke" : "--forks")
                    + " fixes their number. Leave one of them out.");
        }
        checkCounting(settings, console);
        plan.notices().forEach(notice -> console.say(Labels.visible(notice)));
        List<Case> cases = plan.cases();
        if (settings.has(Options.DIRTY)
                && cases.stream()
                        .anyMatch(
                                each -> each.isDirty() && each.side().warmups().isEmpty())) {
            throw new BadInput(
                    "--dirty tests needs a checkout, whose tests Mark9 builds. Run the command line in one, with no TARGET, or give --dirty benchmarks.");
        }
        if (settings.get(Options.AWAIT)
                && !cases.isEmpty()
                && cases.stream()
                        .flatMap(each -> each.definition().calls().stream())
                        .noneMatch(Call::awaited)) {
            console.say("--await has no effect, since no chosen benchmark returns an object.");
        }
        if (cases.stream()
                .anyMatch(each -> each.mode().rate() > 0
                        && each.definition().calls().stream()
                                .anyMatch(call -> call.suspends() || (call.awaited() && each.hasCallFixtures())))) {
            console.say(
                    "A suspend function, and a future with a fixture for each call, end before the next call starts, whatever the --rate.");
        }
        if (settings.has(Options.PERCENTILE)
                && !cases.isEmpty()
                && cases.stream().noneMatch(each -> each.mode().is(Mode.LATENCY))) {
            throw new BadInput("--percentile needs a case in the latency mode. Give --mode latency.");
        }
        if (settings.isInProcess()) {
            checkInProcess(cases, settings, console);
        } else {
            ChildProcess.OPTION_VARIABLES.stream()
                    .filter(name -> System.getenv(name) != null)
                    .forEach(name ->
                            console.say(name + " is not passed on to forks; give their arguments with --jvm-arg."));
            checkEncoding(cases);
            checkJobs(cases, settings, console);
        }
        if (settings.has(Options.CALLS)
                && !cases.isEmpty()
                && cases.stream().noneMatch(each -> each.mode().isBatched())) {
            console.say("--calls has no effect, since no chosen case is in the mode fixed-work or cold-start.");
        }
        if (settings.isSmoke()) {
            if (Parsers.spell(settings.get(Options.FORMAT)).matches("jmh-.*|csv|gnuplot")) {
                console.say(
                        "--preset smoke measures nothing, and this --format cannot say so: its figures are single cold calls.");
            }
            return;
        } else if (settings.has(Options.RATE) && settings.get(Options.JMH_ITERATIONS)) {
            throw new BadInput(
                    "--rate keeps a schedule of its own, so it cannot follow --jmh-iterations. Leave one of them out.");
        }
        if (settings.get(Options.METHOD) != MethodKind.ADAPTIVE
                && !cases.stream()
                        .allMatch(each -> SamplingStrategies.hasMethods(each)
                                && !(each.jmh().isPresent() && settings.get(Options.JMH_ITERATIONS)))) {
            throw new BadInput("--method " + Parsers.spell(settings.get(Options.METHOD))
                    + " measures time or throughput on one thread, with counts of its own."
                    + " Leave it out, or --exclude the cases that ask for something else.");
        }
        JmhCases.notice(cases, settings).ifPresent(console::say);
        if (cases.stream().anyMatch(each -> each.isThreaded() && each.hasCallFixtures())) {
            console.say("Threads are measured by wall time, which includes their call-level fixtures.");
        }
    }

    /** Refuses what cannot work with counting, and names what counting alone has no use for. */
    public static void checkCounting(Settings settings, Console console) {
        boolean untimed = settings.get(Options.WORK_ONLY);
        if ((untimed
                        || settings.has(Options.WORK_THRESHOLD)
                        || settings.has(Options.RETAINED_THRESHOLD)
                        || settings.get(Options.FAIL_ON_UNMEASURED))
                && (settings.isSmoke() || settings.isInProcess())) {
            throw new BadInput("Counting needs forks that make many calls, and "
                    + (settings.isSmoke() ? "--preset smoke" : "--forks 0") + " has none. Leave it out.");
        } else if (!untimed) {
            return;
        }
        settings.refuse(
                Trait.NEEDS_TIMES, "judges what timing finds, and here the work is only counted. Leave it out.");
        Reports.checkUntimed(settings.get(Options.FORMAT));
        List<String> idle =
                settings.given(Trait.TIMING).stream().map(Option::flag).toList();
        if (!idle.isEmpty()) {
            console.say("The work is only counted, so this has no effect: " + String.join(", ", idle) + ".");
        }
    }

    private static void checkJobs(List<Case> cases, Settings settings, Console console) {
        int jobs = settings.get(Options.JOBS);
        if (jobs == 1) {
            return;
        }
        int cpus = CoreSet.forJobs(jobs).stream()
                .mapToInt(set -> set.cpus().size())
                .min()
                .orElseThrow();
        cases.stream().filter(each -> each.mode().threads() > cpus).findFirst().ifPresent(each -> {
            throw new BadInput(each.label() + " has " + each.mode().threads() + " threads, but --jobs " + jobs
                    + " leaves a case " + Units.count(cpus, "processor") + ". Lower --jobs, or --exclude it.");
        });
        console.say("Measuring " + jobs + " cases at once, each on " + Units.count(cpus, "processor")
                + " of its own. They still share the last cache, the memory's bandwidth, the limits on power, and all"
                + " files and ports outside their temporary folders.");
    }

    private static void checkInProcess(List<Case> cases, Settings settings, Console console) {
        settings.refuse(Trait.NEEDS_FORKS, "needs forks, but --forks 0 runs in this JVM. Leave one of them out.");
        if (cases.stream().anyMatch(each -> each.jvmArgs().contains(JmhExecutors.VIRTUAL_FLAG))) {
            throw new BadInput("Virtual threads need forks, but --forks 0 runs in this JVM. Leave out --forks 0.");
        }

        if (!settings.isSmoke() && cases.stream().anyMatch(each -> each.mode().is(Mode.COLD_START))) {
            throw new BadInput("A cold start needs a fresh JVM, but --forks 0 runs in this one. Leave out --forks 0.");
        }
        if (cases.stream()
                .anyMatch(each -> !each.definition().traits().jvmArgs().isEmpty())) {
            console.say("In-process, benchmarks do not get the JVM arguments that they ask for.");
        }
    }

    /** Java turns what the locale cannot spell into question marks, and says nothing. */
    private static void checkEncoding(List<Case> cases) {
        Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
        cases.stream()
                .flatMap(each -> each.jvmArgs().stream())
                .distinct()
                .filter(argument -> !charset.newEncoder().canEncode(argument))
                .findFirst()
                .ifPresent(argument -> {
                    throw new BadInput("The JVM argument " + Secrets.inArgument(argument)
                            + " cannot be passed on in this locale, whose encoding is " + charset
                            + ". Set LC_ALL=C.UTF-8.");
                });
    }
}

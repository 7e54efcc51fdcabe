package dev.mark9.internal.run;

import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.fork.ForkFailed;
import dev.mark9.internal.fork.Jobs;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Heat;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.policy.Lesson;
import dev.mark9.internal.policy.Pilot;
import dev.mark9.internal.policy.Pilots;
import dev.mark9.internal.samples.ForkFigures;
import dev.mark9.internal.samples.Scale;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.tally.Pass;
import dev.mark9.internal.worker.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Runs the passes of one heat: a fresh fork of each case. They are alive together, each with a temporary folder of its
 * own, unless they turn out to disturb each other. From then on they run one at a time, in alternating order.
 */
final class HeatRunner {
    private final int index;
    private final Heat heat;
    private final Plan plan;
    private final Settings settings;
    private final Calibrations calibrations;
    private final Map<Integer, Lesson> lessons = new HashMap<>();

    /** Why the forks run one at a time; empty while they do not. */
    private String oneAtATime;

    private boolean ownFolders = true;
    private int passes;

    /** What a pass needs from the run. */
    record Context(Launcher launcher, Random random, LongSupplier clock, Console console) {}

    HeatRunner(int index, Plan plan, Settings settings, Calibrations calibrations) {
        this.index = index;
        this.heat = plan.heats().get(index);
        this.plan = plan;
        this.settings = settings;
        this.calibrations = calibrations;
        this.oneAtATime = settings.get(Options.ONE_AT_A_TIME) ? Options.ONE_AT_A_TIME.flag() + " was given" : "";
    }

    /** Runs one pass of these members. If one fails the pass is void, and the others will go again without it. */
    Pass pass(List<Integer> members, Context context) {
        for (int member : members) {
            Optional<Failure> failure = calibrations.failure(heat.cases().get(member));
            if (failure.isPresent()) {
                return new Pass(index, Map.of(), Map.of(member, failure.get()), 0);
            }
        }
        Pass pass;
        try {
            pass = attempt(members, oneAtATime, ownFolders, context);
        } catch (ForkGroup.Interference e) {
            separate(String.valueOf(e.getMessage()), context.console());
            pass = attempt(members, oneAtATime, ownFolders, context);
        }
        boolean neverWorked = passes == 0
                && heat.cases().size() > 1
                && context.launcher().isolated().isPresent();
        if (neverWorked && !pass.failures().isEmpty() && !pass.unlinked()) {
            // The fault may lie in the company or the folder, so it gets one try just as a plain run would give it.
            Map.Entry<Integer, Failure> failed =
                    pass.failures().entrySet().iterator().next();
            String reason = "otherwise " + failed.getValue().cause();
            pass = attempt(
                    members.stream()
                            .sorted(Comparator.comparing(member -> !member.equals(failed.getKey())))
                            .toList(),
                    reason,
                    false,
                    context);
            if (pass.failures().isEmpty()) {
                ownFolders = false;
                separate(reason, context.console());
            }
        }
        passes += pass.failures().isEmpty() ? 1 : 0;
        return pass;
    }

    private void separate(String reason, Console console) {
        oneAtATime = reason;
        Case first = heat.cases().get(0);
        console.say(Labels.of(first.definition().name(), first.params(), "") + ": forks run one at a time, because "
                + Labels.visible(reason) + ".");
    }

    private Pass attempt(List<Integer> members, String whyOneAtATime, boolean withOwnFolders, Context context) {
        boolean together = whyOneAtATime.isEmpty();
        List<Integer> order = together ? shuffled(members, context.random()) : new ArrayList<>(members);
        if (!together && passes % 2 == 1) {
            Collections.reverse(order);
        }
        Optional<Launcher> isolated = context.launcher()
                .isolated()
                .filter(each -> withOwnFolders && heat.cases().size() > 1);
        long start = context.clock().getAsLong();
        Map<Integer, ForkData> forks = new TreeMap<>();
        Map<Integer, Failure> failures = Map.of();
        Deque<List<Integer>> groups = new ArrayDeque<>(
                together ? List.of(order) : order.stream().map(List::of).toList());
        for (int stops = 0; !groups.isEmpty() && failures.isEmpty(); ) {
            boolean paired = groups.element().size() > 1;
            ForkGroup group = new ForkGroup(context.random(), paired && isolated.isPresent());
            try (group) {
                groups.element()
                        .forEach(member -> start(group, member, paired, isolated.orElse(context.launcher()), context));
                group.run();
                group.members().forEach(member -> forks.put(member.index, read(member)));
                groups.remove();
            } catch (ForkFailed e) {
                failures = Map.of(group.current(), e.failure());
            } catch (ForkGroup.Stopped e) {
                failures = ++stops < ForkGroup.MAX_STOPS ? failures : Map.of(group.current(), ForkGroup.KEPT_STOPPING);
            }
            start += group.stoppedNanos();
        }
        Failure ofBaseline = failures.get(0);
        return new Pass(
                index,
                failures.isEmpty() ? forks : Map.of(),
                failures,
                Math.max(0, context.clock().getAsLong() - start) / 1e9,
                failures.isEmpty() && members.size() > 1 ? whyOneAtATime : "",
                ofBaseline != null
                        && plan.differences().explainsLinkError(heat.cases().get(0), ofBaseline));
    }

    private void start(ForkGroup group, int member, boolean paired, Launcher launcher, Context context) {
        Case subject = heat.cases().get(member);
        Calibration calibration = calibrations.of(subject);
        Environment environment = calibration.environment();
        Pilot pilot = new Pilots(settings, environment, calibration.quiet(), paired, context.random())
                .of(subject, Optional.ofNullable(lessons.get(member)));
        Job job = Jobs.of(subject, pilot.usesProbe() ? environment.probeLength() : 0);
        group.start(
                member,
                Scale.of(subject, job),
                pilot,
                job,
                () -> launcher.launch(subject, environment.compilerBlackholes(), context.console()));
    }

    private ForkData read(ForkGroup.Member member) {
        member.pilot.lesson().ifPresent(lesson -> lessons.put(member.index, lesson));
        return ForkFigures.of(
                member.pilot.recording(), member.scale, member.lastExtras, settings.get(Options.KEEP_SAMPLES));
    }

    static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}

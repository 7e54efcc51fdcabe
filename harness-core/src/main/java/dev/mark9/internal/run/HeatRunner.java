package dev.mark9.internal.run;

import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.fork.Fork;
import dev.mark9.internal.fork.ForkFailed;
import dev.mark9.internal.fork.Jobs;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Heat;
import dev.mark9.internal.policy.Lesson;
import dev.mark9.internal.policy.Pilot;
import dev.mark9.internal.policy.Pilots;
import dev.mark9.internal.samples.ForkFigures;
import dev.mark9.internal.samples.Scale;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.tally.Pass;
import dev.mark9.internal.worker.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** Runs the passes of one heat: a fresh fork of each case, alive together, taking turns in random order. */
final class HeatRunner {
    private final int index;
    private final Heat heat;
    private final Settings settings;
    private final Calibrations calibrations;
    private final Map<Integer, Lesson> lessons = new HashMap<>();

    private record Runner(int member, Scale scale, Fork fork, Pilot pilot) {}

    HeatRunner(int index, Heat heat, Settings settings, Calibrations calibrations) {
        this.index = index;
        this.heat = heat;
        this.settings = settings;
        this.calibrations = calibrations;
    }

    /** Runs one pass of these members. If one fails the pass is void, and the others will go again without it. */
    Pass pass(List<Integer> members, Launcher launcher, Random random, LongSupplier clock, Console console) {
        long start = clock.getAsLong();
        List<Runner> runners = new ArrayList<>();
        Map<Integer, ForkData> forks = new TreeMap<>();
        Map<Integer, Failure> failures = Map.of();
        int[] current = new int[1];
        try {
            for (int member : shuffled(members, random)) {
                current[0] = member;
                Case subject = heat.cases().get(member);
                calibrations.failure(subject).ifPresent(failure -> {
                    throw new ForkFailed(failure);
                });
                Calibration calibration = calibrations.of(subject);
                Pilot pilot = new Pilots(
                                settings, calibration.environment(), calibration.quiet(), members.size() > 1, random)
                        .of(subject, Optional.ofNullable(lessons.get(member)));
                Job job = Jobs.of(subject, pilot.usesProbe());
                Fork fork = launcher.launch(subject, calibration.environment().compilerBlackholes(), console);
                runners.add(new Runner(member, Scale.of(subject, job), fork, pilot));
                fork.start(job);
            }
            takeTurns(runners, random, member -> current[0] = member);
            for (Runner runner : runners) {
                current[0] = runner.member();
                runner.fork().finish();
            }
            runners.forEach(runner -> forks.put(runner.member(), read(runner)));
        } catch (ForkFailed e) {
            failures = Map.of(current[0], e.failure());
        } finally {
            runners.forEach(runner -> runner.fork().close());
        }
        return new Pass(index, forks, failures, (clock.getAsLong() - start) / 1e9);
    }

    private static void takeTurns(List<Runner> runners, Random random, IntConsumer current) {
        while (!allDone(runners)) {
            long wanted = runners.stream()
                    .mapToLong(runner -> runner.pilot().turnNanos())
                    .max()
                    .orElseThrow();
            // Turns of one length could fall into step with a periodic slow call, and hide it in their lead-ins.
            long turnNanos = (long) (wanted * (0.5 + random.nextDouble()));
            for (Runner runner : shuffled(runners, random)) {
                Pilot pilot = runner.pilot();
                if (pilot.keepsPace() || !pilot.done()) {
                    current.accept(runner.member());
                    pilot.accept(runner.fork().take(pilot.next(turnNanos)));
                }
            }
            // All are measured over the same turns, so that all meet the same noise.
            int start = runners.stream()
                    .mapToInt(runner -> runner.pilot().start())
                    .max()
                    .orElseThrow();
            runners.forEach(runner -> runner.pilot().startAt(start));
        }
    }

    /** Asks every pilot, since a pilot looks at its evidence when it is asked. */
    private static boolean allDone(List<Runner> runners) {
        boolean done = true;
        for (Runner runner : runners) {
            done &= runner.pilot().done();
        }
        return done;
    }

    private ForkData read(Runner runner) {
        runner.pilot().lesson().ifPresent(lesson -> lessons.put(runner.member(), lesson));
        return ForkFigures.of(runner.pilot().recording(), runner.scale(), settings.get(Options.KEEP_SAMPLES));
    }

    static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}

package dev.mark9.corpus.trace;

import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.CalibrationBenchmarks;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.Launcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Launches real forks, and keeps a {@link Trace} of each. */
public final class RecordingLauncher implements Launcher {
    /** How the names of the calibration's traces begin. */
    static final String CALIBRATION = "calibration:";

    private final Launcher real;
    private final LongSupplier clock;
    private final List<List<Trace>> launches = new ArrayList<>();
    private List<String> facts = List.of();
    private int alive;

    public RecordingLauncher(Launcher real, LongSupplier clock) {
        this.real = real;
        this.clock = clock;
    }

    public TraceFile traces() {
        return new TraceFile(
                facts, launches.stream().filter(launch -> !launch.isEmpty()).toList());
    }

    /** What a job's trace is filed under. A calibration's fork runs two jobs. */
    static String name(Case subject, Job job) {
        String owner = subject.definition().className();
        return (owner.startsWith(CalibrationBenchmarks.class.getName()) ? CALIBRATION : owner + ".")
                + job.roles().get(0).name();
    }

    @Override
    public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
        long start = clock.getAsLong();
        Fork fork = real.launch(subject, compilerBlackholes, console);
        return new Recorded(subject, fork, clock.getAsLong() - start);
    }

    private final class Recorded implements Fork {
        private final Case subject;
        private final Fork fork;
        private long overheadNanos;
        private String name = "";
        private List<Turn> turns = new ArrayList<>();
        private LongStream.Builder wallNanos = LongStream.builder();

        Recorded(Case subject, Fork fork, long overheadNanos) {
            this.subject = subject;
            this.fork = fork;
            this.overheadNanos = overheadNanos;
        }

        @Override
        public void start(Job job) {
            starting(job).run();
        }

        @Override
        public Runnable starting(Job job) {
            keep();
            if (alive++ == 0) {
                launches.add(new ArrayList<>());
            }
            name = name(subject, job);
            long start = clock.getAsLong();
            Runnable started = fork.starting(job);
            overheadNanos += clock.getAsLong() - start;
            return () -> overheadNanos += time(started);
        }

        private long time(Runnable step) {
            long start = clock.getAsLong();
            step.run();
            return clock.getAsLong() - start;
        }

        @Override
        public Turn take(SampleRequest request) {
            return taking(request).get();
        }

        /** Forks that work at once are each charged for the wait that they add, so that the sum is the time that passed. */
        @Override
        public Supplier<Turn> taking(SampleRequest request) {
            long asked = clock.getAsLong();
            Supplier<Turn> taken = fork.taking(request);
            long asking = clock.getAsLong() - asked;
            return () -> {
                wallNanos.add(asking + time(() -> turns.add(taken.get())));
                return turns.get(turns.size() - 1);
            };
        }

        @Override
        public Turn finish() {
            return fork.finish();
        }

        @Override
        public List<String> describe() {
            facts = fork.describe();
            return facts;
        }

        @Override
        public void close() {
            closing().run();
        }

        @Override
        public Runnable closing() {
            Runnable closed = fork.closing();
            return () -> {
                overheadNanos += time(closed);
                keep();
            };
        }

        private void keep() {
            if (!name.isEmpty()) {
                launches.get(launches.size() - 1)
                        .add(new Trace(
                                name, overheadNanos, turns, wallNanos.build().toArray()));
                alive--;
                name = "";
                overheadNanos = 0;
                turns = new ArrayList<>();
                wallNanos = LongStream.builder();
            }
        }
    }
}

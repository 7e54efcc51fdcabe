package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.counter.CountingAgent;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Counts cases in forks, two at a time. Any thread may use it. */
public final class WorkCounter {

    /** Answers are taken from the first calls, so a fork that is only there for those makes no more than this. */
    private static final int CALLS_FOR_ANSWERS = 100;

    final Settings settings;
    final Workspace workspace;
    final Launcher launcher;
    private final CountingJdk jdk;

    public WorkCounter(Settings settings, Workspace workspace, Console console) {
        this.settings = settings;
        this.workspace = workspace;
        launcher = Launcher.of(settings.without(Options.JOBS).without(Options.SHOW_COMMAND), workspace)
                .lanes()
                .get(0);
        jdk = new CountingJdk(workspace, console);
    }

    /** One of the cases could not be counted. */
    public static final class Failed extends Exception {
        private static final long serialVersionUID = 1;

        /** Its place among those that were given. */
        public final int side;

        public final transient Failure failure;

        Failed(int side, Failure failure) {
            super(failure.cause());
            this.side = side;
            this.failure = failure;
        }
    }

    /** Does what has to be done once for a JVM, so that no case's time has it. */
    public void prepare(Case subject) {
        try {
            jdk.arguments(subject.side().java());
        } catch (IOException e) {
            // Each case will say so.
        }
    }

    /**
     * Counts one case.
     *
     * @param calls how many to count; 0 for as many as suit it
     */
    public Work count(Case subject, int calls) throws Failed {
        return new Counting(
                        this,
                        subject,
                        subject,
                        calls > 0 ? CallSchedule.of(calls) : CallSchedule.open(Integer.MAX_VALUE))
                .finish(rounds -> true)
                .get(0);
    }

    /** Counts both sides of a case with the same calls. */
    public Counting begin(Case older, Case newer) {
        return new Counting(this, older, newer, CallSchedule.open(Integer.MAX_VALUE));
    }

    /**
     * Compares the answers of two rivals. They are unknown if either cannot be counted.
     *
     * @param alike whether the two start from the same state. If not, only answers that do not depend on earlier calls can differ.
     */
    public Agreement compareAnswers(Case baseline, Case rival, boolean alike) {
        try {
            return new Counting(this, baseline, rival, CallSchedule.open(CALLS_FOR_ANSWERS)).compareAnswers(alike);
        } catch (Failed e) {
            return Agreement.UNKNOWN;
        }
    }

    Fork launch(Case subject, int hashSeed, List<String> more, Launcher with) {
        String unsupported = subject.definition().traits().modeSettings().unsupported();
        if (!unsupported.isEmpty()) {
            throw new ForkFailed(new Failure(unsupported, "", ""));
        }
        try {
            List<String> arguments =
                    new ArrayList<>(jdk.arguments(subject.side().java()));
            arguments.add("-D" + CountingAgent.HASH_SEED + "=" + hashSeed);
            arguments.addAll(more);
            Case alone = new Case(
                    subject.definition(), subject.params(), subject.side().warmedUpWith(List.of()), subject.mode());
            return with.launch(alone.with(arguments, List.of()), false, Console.SILENT);
        } catch (IOException e) {
            throw new ForkFailed(new Failure("its JDK could not be instrumented: " + e.getMessage(), "", ""));
        }
    }
}

package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.result.Counts;
import java.util.Optional;

/** A counted task, for users. */
public record CountsView(RunData run) implements Counts {
    private Work work() {
        return run.results().get(0).work().orElseThrow();
    }

    @Override
    public double bytecodes() {
        return work().bytecodes();
    }

    @Override
    public double objects() {
        return work().objects();
    }

    @Override
    public double bytes() {
        return work().bytes();
    }

    @Override
    public double locks() {
        return work().locks();
    }

    @Override
    public double exceptions() {
        return work().exceptions();
    }

    @Override
    public boolean exact() {
        return work().exact();
    }

    @Override
    public Counts assertBytecodesAtMost(double limit) {
        return atMost(limit, bytecodes(), "bytecodes");
    }

    @Override
    public Counts assertObjectsAtMost(double limit) {
        return atMost(limit, objects(), "objects");
    }

    @Override
    public Counts assertBytesAtMost(double limit) {
        return atMost(limit, bytes(), "bytes");
    }

    @Override
    public Counts assertLocksAtMost(double limit) {
        return atMost(limit, locks(), "locks");
    }

    @Override
    public Counts assertExceptionsAtMost(double limit) {
        return atMost(limit, exceptions(), "exceptions");
    }

    private Footprint retained() {
        return Optional.ofNullable(work().retained())
                .orElseThrow(() -> new IllegalStateException(
                        "The memory that " + run.results().get(0).label() + " keeps could not be seen."));
    }

    @Override
    public double retainedBytes() {
        return retained().bytes();
    }

    @Override
    public Counts assertRetainsAtMost(double limit) {
        return atMost(limit, retained().total(), "retained bytes");
    }

    private Counts atMost(double limit, double count, String what) {
        if (!(limit >= 0)) {
            throw new BadInput("A limit of " + what + " must be 0 or more, and not " + limit + ".");
        } else if (count > limit) {
            throw new AssertionError(run.results().get(0).label() + " should have at most " + Units.plain(limit) + " "
                    + what + " in a call, and has " + Units.plain(count) + ".\n" + this);
        }
        return this;
    }

    @Override
    public String toString() {
        return Reports.text(run);
    }
}

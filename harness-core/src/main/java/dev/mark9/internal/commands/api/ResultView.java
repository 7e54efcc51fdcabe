package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.judge.diagnose.EnvironmentChecks;
import dev.mark9.internal.judge.verdict.StoredComparison;
import dev.mark9.internal.output.report.Wording;
import dev.mark9.result.Estimate;
import dev.mark9.result.Report;
import dev.mark9.result.Result;
import dev.mark9.result.Warning;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A case, for users. */
record ResultView(ReportView report, CaseData data) implements Result {
    /** Warnings that a healthy benchmark raises on a bad day. */
    private static final Set<String> CIRCUMSTANTIAL = Stream.of(
                    WarningId.NOISY_MACHINE, WarningId.IMPRECISE, WarningId.FORKS_DISAGREE, WarningId.ENVIRONMENT)
            .map(WarningId::id)
            .collect(Collectors.toUnmodifiableSet());

    @Override
    public String name() {
        return data.benchmark();
    }

    @Override
    public Map<String, String> params() {
        return Collections.unmodifiableMap(data.params());
    }

    @Override
    public Optional<String> failure() {
        return Optional.ofNullable(data.failure()).map(Failure::toString);
    }

    private CaseData measured() {
        if (!data.ok()) {
            throw new IllegalStateException(toString());
        } else if (!report.run().isTimed()) {
            throw new IllegalStateException(data.label() + " was counted, and has no times.");
        }
        return data;
    }

    @Override
    public Estimate timeNs() {
        return measured().time();
    }

    @Override
    public double withGcNs() {
        return measured().withGc();
    }

    @Override
    public double rawNs() {
        return measured().raw();
    }

    @Override
    public OptionalDouble bytesPerOp() {
        Double bytes = measured().bytesPerOp();
        return bytes == null ? OptionalDouble.empty() : OptionalDouble.of(bytes);
    }

    @Override
    public Map<String, Double> latencyNs() {
        return Collections.unmodifiableMap(measured().latencyNs());
    }

    @Override
    public boolean inProcess() {
        return report.run().environmentOf(data).inProcess();
    }

    @Override
    public List<Warning> warnings() {
        return List.copyOf(data.warnings());
    }

    @Override
    public Result assertAllocatesAtMost(long bytes) {
        // Until the JIT has removed what it can, a fork allocates more; so the verdict is firm only if all agree.
        DoubleSummaryStatistics forks = measured().forks().stream()
                .map(each -> each.times().bytesPerOp())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (forks.getCount() == 0 || report.run().smoke()) {
            report.inconclusive().accept("the allocation of " + data.label() + " was not measured.");
        } else if (bytesPerOp().orElse(0) >= bytes + 1) {
            String message = data.label() + " should allocate at most " + Units.bytes((double) bytes)
                    + " an operation, but allocates " + Units.bytes(forks.getAverage()) + " ("
                    + Units.bytes(forks.getMin()) + " to " + Units.bytes(forks.getMax()) + ").";
            if (forks.getMin() >= bytes + 1) {
                throw new AssertionError(message);
            }
            report.inconclusive().accept(message);
        }
        return this;
    }

    @Override
    public Result assertNoWarnings() {
        // Test runners turn assertions on by default, so that warning alone would leave this assertion undecided in
        // every test.
        List<WarningData> notes = measured().warnings().stream()
                .filter(note -> !note.evidence().containsKey(EnvironmentChecks.ASSERTIONS))
                .toList();
        String message = this + notes.stream().map(note -> "\n" + note).collect(Collectors.joining());
        if (notes.stream().anyMatch(note -> !CIRCUMSTANTIAL.contains(note.id()))) {
            throw new AssertionError(message);
        } else if (!notes.isEmpty()) {
            report.inconclusive().accept(message);
        }
        return this;
    }

    @Override
    public Result assertNotSlowerThan(Report baseline) {
        ReportView stored = (ReportView) baseline;
        CaseData before = stored.run().results().stream()
                .filter(result -> result.ok() && result.key().equals(data.key()))
                .reduce((first, last) -> first.variant().equals(data.variant()) ? first : last)
                .orElseThrow(() -> new BadInput("The baseline has no figure for " + data.label() + "."));
        ComparisonData comparison =
                new StoredComparison(stored.run(), report.run(), report.settings()).compare(before, measured(), 1);
        new ComparisonView(comparison, new ResultView(stored, before), this, report.inconclusive()).assertNotSlower();
        return this;
    }

    @Override
    public String toString() {
        if (!data.ok()) {
            return data.label() + " failed: " + failure().orElse("");
        }
        return data.label() + ": " + data.headline() + ", " + Wording.bytes(data.bytesPerOp())
                + (inProcess() ? ", in-process" : "")
                + (data.warnings().isEmpty()
                        ? ""
                        : " " + data.warnings().stream().map(WarningData::id).toList());
    }
}

package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Explanation;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a case is slower or faster, or where its work changed, in a few lines. */
public final class Causes {
    private Causes() {}

    private static final int MAX_LINES = 3;
    private static final double LEAST_SHARE = 0.1;

    /** What counts and profiles say of a change; none if they say nothing. */
    public static List<String> of(ComparisonData comparison) {
        List<String> lines = new ArrayList<>();
        WorkChange work = comparison.details().work();
        boolean slower = comparison.verdict() == Verdict.SLOWER;
        if (work != null
                && (work.isMore()
                        || (slower && work.isLikelyMore())
                        || (work.verdict() == AllocationChange.Verdict.LESS && !slower))) {
            lines(work).forEach(lines::add);
        }
        boolean faster = comparison.verdict() == Verdict.FASTER;
        Effects.Start startup = comparison.effects().startup();
        // A cold start's time has the loading of classes, which its bytecodes do not.
        boolean loads = startup != null && startup.isLarge();
        boolean named = startup != null
                && work != null
                && !lines.isEmpty()
                && !startup.lines().isEmpty()
                && startup.lines().get(0).method().equals(work.lines().get(0).method());
        if (work != null
                && (work.locksMore()
                        || (faster && work.after().locks() < 0.9 * work.before().locks()))) {
            lines.add("Locks and atomic operations: "
                    + WorkTables.change(work.before().locks(), work.after().locks()) + ".");
        } else if (work != null && slower && !loads && work.reason().isEmpty() && !work.isMore()) {
            lines.add(
                    "It executes no more bytecodes than before, which points to the JIT, to memory or to native code.");
        } else if (work != null
                && faster
                && !loads
                && work.reason().isEmpty()
                && work.verdict() != AllocationChange.Verdict.LESS) {
            lines.add(
                    "It executes no fewer bytecodes than before, which points to the JIT, to memory or to native code.");
        }
        Stream.ofNullable(comparison.details().explanation()).forEach(why -> addProfiles(lines, why));
        lines.addAll(EffectLines.of(comparison.effects(), !named));
        return lines;
    }

    /** The few lines of source that hold most of a change in work. */
    static Stream<String> lines(WorkChange work) {
        return lines(work.lines());
    }

    static Stream<String> lines(List<WorkChange.Line> all) {
        return all.stream()
                .filter(line -> line.bytecodes() / all.get(0).bytecodes() >= LEAST_SHARE)
                .limit(MAX_LINES)
                .map(line -> WorkTables.place(line.method(), line.file(), line.line()) + ": "
                        + (line.oldCount() == line.newCount()
                                ? ""
                                : WorkTables.count(line.oldCount()) + " to " + WorkTables.count(line.newCount())
                                        + (line.callee().isEmpty()
                                                ? " runs, "
                                                : " calls of " + Labels.brief(line.callee()) + ", "))
                        + WorkTables.count(Math.abs(line.bytecodes())) + (line.bytecodes() > 0 ? " more" : " fewer")
                        + " bytecodes." + (line.source().isEmpty() ? "" : "\n    " + line.source()));
    }

    private static void addProfiles(List<String> lines, Explanation why) {
        if (!why.note().isEmpty()) {
            lines.add(why.note());
        }
        for (Explanation.MethodChange method : why.methods()) {
            lines.add(method.method() + ": " + (method.oldNs() == 0 ? "nothing" : Units.time(method.oldNs())) + " to "
                    + (method.newNs() == 0 ? "nothing" : Units.time(method.newNs()))
                    + (method.mostlyIn().isEmpty() ? "" : ", mostly in " + Labels.brief(method.mostlyIn()))
                    + switch (method.bytecode()) {
                        case CHANGED -> "; its bytecode changed.";
                        case NEW -> method.newNs() == 0 ? "; it has gone." : "; it is new.";
                        case SAME -> "; its bytecode is the same.";
                    });
        }
        why.allocations()
                .forEach(site -> lines.add(Labels.brief(site.method())
                        + (site.newBytes() > site.oldBytes() ? " allocates more " : " allocates less ") + site.type()
                        + ": " + Units.bytes(site.oldBytes()) + " to " + Units.bytes(site.newBytes()) + "."));
        why.inlining()
                .forEach(call -> lines.add(Labels.brief(call.callee()) + " was inlined into "
                        + (call.caller().startsWith("(") ? "the measuring loop" : Labels.brief(call.caller()))
                        + ", and now is not."));
    }

    /** What is equal for cases that have the same cause: the one that their counts name, or else all that is said. */
    static Object keyOf(ComparisonData comparison) {
        return Optional.ofNullable(comparison.details().work())
                .flatMap(WorkChange::cause)
                .<Object>map(cause -> List.of(cause, comparison.effects().answersDiffer()))
                .orElseGet(() -> of(comparison));
    }
}

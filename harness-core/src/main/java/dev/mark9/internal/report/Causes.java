package dev.mark9.internal.report;

import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Explanation;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.Units;
import java.util.ArrayList;
import java.util.List;

/** Why a case is slower, in a few lines. */
public final class Causes {
    private Causes() {}

    /** None if it has no explanation. */
    public static List<String> of(ComparisonData comparison) {
        Explanation why = comparison.details().explanation();
        if (why == null) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        if (!why.note().isEmpty()) {
            lines.add(why.note());
        }
        for (Explanation.MethodChange method : why.methods()) {
            lines.add(method.method() + ": " + (method.oldNs() == 0 ? "nothing" : Units.time(method.oldNs())) + " to "
                    + Units.time(method.newNs())
                    + (method.mostlyIn().isEmpty() ? "" : ", mostly in " + Labels.brief(method.mostlyIn()))
                    + switch (method.bytecode()) {
                        case CHANGED -> "; its bytecode changed.";
                        case NEW -> "; it is new.";
                        case SAME -> "; its bytecode is the same.";
                    });
        }
        why.allocations()
                .forEach(site -> lines.add(Labels.brief(site.method()) + " allocates more " + site.type() + ": "
                        + Units.bytes(site.oldBytes()) + " to " + Units.bytes(site.newBytes()) + "."));
        why.inlining()
                .forEach(call -> lines.add(Labels.brief(call.callee()) + " was inlined into "
                        + (call.caller().startsWith("(") ? "the measuring loop" : Labels.brief(call.caller()))
                        + ", and now is not."));
        return lines;
    }
}

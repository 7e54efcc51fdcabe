package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Leak;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Memory, start-up and answers in words. Each is shown only when it has something to say. */
final class EffectLines {
    /** A smaller change of memory is no news. */
    private static final double NOTABLE_MEMORY = 0.01;

    /** A state that is smaller than this is only the benchmark's own object. */
    private static final double NOTABLE_STATE = 1000;

    private static final int MAX_LINES = 3;

    private EffectLines() {}

    /** What has changed beside a case's time and work. */
    static List<String> of(Effects effects, boolean withStartupLines) {
        List<String> lines = new ArrayList<>();
        if (effects.answersDiffer()) {
            lines.add("Its answer is different: " + effects.firstDifference() + ".");
        }
        addChange(lines, "Memory kept by an operation: ", effects.retained(), 0);
        addChange(lines, "The state after set-up: ", effects.state(), NOTABLE_STATE);
        Stream.ofNullable(effects.leak()).map(EffectLines::leak).forEach(lines::add);
        Effects.Start startup = effects.startup();
        if (startup != null && startup.isLarge()) {
            lines.add("Start-up: " + WorkTables.change(startup.oldClasses(), startup.newClasses()) + " classes, and "
                    + WorkTables.change(startup.oldBytecodes(), startup.newBytecodes()) + " bytecodes.");
            Causes.lines(withStartupLines ? startup.lines() : List.of()).forEach(line -> lines.add("    " + line));
        }
        return lines;
    }

    private static void addChange(List<String> lines, String title, Effects.@Nullable Memory memory, double least) {
        if (memory == null
                || !memory.firm()
                || Math.max(memory.before(), memory.after()) < least
                || Math.abs(memory.after() - memory.before()) < NOTABLE_MEMORY * memory.before()) {
            return;
        }
        lines.add(title + Units.bytes(memory.before()) + " to " + Units.bytes(memory.after())
                + (memory.before() > 0 ? ", " + Units.change(memory.after() / memory.before()) : "")
                + (memory.directBefore() + memory.directAfter() > 0
                        ? ", of which " + Units.bytes(memory.directBefore()) + " to "
                                + Units.bytes(memory.directAfter()) + " in direct buffers."
                        : "."));
        DoubleFunction<String> more = bytes -> Units.bytes(Math.abs(bytes)) + (bytes > 0 ? " more" : " less");
        (memory.lines().isEmpty()
                        ? memory.classes().entrySet().stream()
                                .map(each -> more.apply(each.getValue()) + " of " + simple(each.getKey()))
                        : memory.lines().stream()
                                .map(line ->
                                        place(line) + ": " + more.apply(line.bytes()) + " of " + simple(line.type())))
                .limit(MAX_LINES)
                .forEach(line -> lines.add("    " + line + "."));
    }

    private static String place(Footprint.Line line) {
        return WorkTables.place(line.method(), line.file(), line.line());
    }

    private static String simple(String type) {
        return Labels.method(type);
    }

    private static String leak(Leak leak) {
        return "It leaks: " + Labels.brief(leak.field())
                + (leak.root().equals(leak.field()) ? "" : ", in " + Labels.brief(leak.root()) + ",") + " held "
                + Units.bytes(leak.bytes()) + " more after each of " + WorkTables.count((double) leak.calls())
                + " calls.";
    }

    /**
     * What one case keeps and does at its start, with so many entries in each list.
     *
     * @param shown the states that earlier cases have had, which are not shown again
     */
    static void addTo(Page page, String name, Work work, int entries, boolean verbose, Set<Footprint> shown) {
        Footprint retained = work.retained();
        Footprint state = work.state();
        Startup startup = work.startup();
        if (retained != null && retained.total() > 0) {
            page.add(footprint("One operation of " + name + " keeps ", retained, entries));
        }
        page.paragraph(Stream.ofNullable(work.leak()).map(EffectLines::leak).toList());
        if (state != null && (verbose || (state.total() >= NOTABLE_STATE && shown.add(state)))) {
            page.add(footprint("After set-up, the state of " + name + " takes ", state, entries));
        }
        if (startup != null && (verbose || startup.effort() >= Startup.NOTABLE)) {
            page.add(new Page.Verbatim(
                    "At start-up " + name + " loads " + startup.classes()
                            + (startup.classes() == 1 ? " class" : " classes") + " and executes "
                            + (startup.exact() ? "" : "about ") + WorkTables.count(startup.bytecodes()) + " bytecodes:",
                    WorkTables.lines(startup.asWork()).limit(entries).collect(Collectors.joining("\n"))));
        }
    }

    private static Page.Verbatim footprint(String title, Footprint footprint, int entries) {
        Map<String, Double> lines = footprint.lines().stream()
                .collect(Collectors.toMap(EffectLines::place, Footprint.Line::bytes, Double::sum, LinkedHashMap::new));
        return new Page.Verbatim(
                title
                        + Units.bytes(footprint.bytes())
                        + (footprint.directBytes() > 0
                                ? ", and " + Units.bytes(footprint.directBytes()) + " in direct buffers:"
                                : ":"),
                Stream.concat(
                                shares(footprint.classes(), footprint.bytes(), entries, type -> "in " + simple(type)),
                                shares(lines, footprint.total(), entries, place -> "from " + place))
                        .collect(Collectors.joining("\n")));
    }

    private static Stream<String> shares(
            Map<String, Double> parts, double whole, int entries, UnaryOperator<String> words) {
        return parts.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(entries)
                .filter(each -> each.getValue() >= NOTABLE_MEMORY * whole)
                .map(each -> WorkTables.share(each.getValue(), whole) + "  " + words.apply(each.getKey()));
    }
}

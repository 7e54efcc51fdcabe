package dev.mark9.internal.measure.check;

import dev.mark9.Level;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.FutureTypes;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The suspects of one pitfall among the cases of one side. */
public final class Suspects {
    private static final int SHOWN = 2;

    private final Pitfall pitfall;
    private final List<Case> cases;
    private final ClassPath path;
    private final BenchmarkClasses code;
    private final List<Site> sites = new ArrayList<>();
    private final List<Suspect> found = new ArrayList<>();

    private Suspects(Pitfall pitfall, List<Case> cases, ClassPath path) {
        this.pitfall = pitfall;
        this.cases = cases;
        this.path = path;
        code = new BenchmarkClasses(path);
        cases.stream()
                .filter(each -> !each.definition().traits().ignoredWarnings().contains(pitfall.id.id()))
                .forEach(this::examine);
    }

    /** The suspects of every pitfall that has any. Each benchmark is looked at in its last case, which usually has the largest input. */
    public static List<Suspects> in(Plan plan) {
        Map<String, Case> last = new LinkedHashMap<>();
        plan.cases().forEach(each -> last.put(each.definition().name(), each));
        return last.values().stream()
                .collect(
                        Collectors.groupingBy(each -> each.side().classPath(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(cases -> in(cases).stream())
                .toList();
    }

    private static List<Suspects> in(List<Case> cases) {
        Side side = cases.get(0).side();
        try (ClassPath path = new ClassPath(side.classPath(), Jvms.release(side.java()))) {
            return Stream.of(Pitfall.values())
                    .map(pitfall -> new Suspects(pitfall, cases, path))
                    .filter(each -> !each.found.isEmpty())
                    .toList();
        }
    }

    public Pitfall pitfall() {
        return pitfall;
    }

    public List<Suspect> all() {
        return List.copyOf(found);
    }

    /** Writes the corrected classes. It may be called once. */
    public void correct(Path folder) throws IOException {
        BenchmarkClasses.correct(sites, Files.createDirectories(folder));
    }

    private void examine(Case subject) {
        // A batch or a fixture for each call is how a benchmark resets its state.
        boolean carriesState = !subject.mode().isBatched() && !subject.hasCallFixtures() && !subject.isThreaded();
        switch (pitfall) {
            case UNUSED_RESULT ->
                add(subject, code.withHelpers(subject).stream().flatMap(UnusedResults::in));
            case CONSTANT_INPUT ->
                add(subject, code.bodies(subject).stream().flatMap(flow -> new ConstantInputs(code, flow).sites()));
            case MERGED_LOOP -> add(subject, code.withHelpers(subject).stream().flatMap(MergedLoops::in));
            case GROWING_STATE ->
                add(subject, ChangingState.growing(carriesState ? code.withHelpers(subject) : List.of()));
            case SORTED_STATE ->
                add(
                        subject,
                        code.bodies(subject).stream()
                                .filter(flow -> carriesState)
                                .flatMap(ChangingState::sorted));
            case USED_UP_STATE ->
                ChangingState.usedUp(
                                carriesState
                                                && subject.slots()
                                                        .anyMatch(slot ->
                                                                !slot.hooks().isEmpty())
                                        ? code.withHelpers(subject)
                                        : List.of())
                        .findFirst()
                        .ifPresent(observation -> found.add(
                                new Suspect(subject, withFixtures(subject, level -> Level.CALL), observation)));
            case SAME_INPUT ->
                add(
                        subject,
                        SameInputs.in(
                                carriesState && !subject.hasFixtures(Level.ROUND)
                                        ? code.withHelpers(subject)
                                        : List.of()));
            case CALL_FIXTURE -> callFixture(subject);
            case SHARED_JVM -> sharedJvm(subject);
            case UNAWAITED -> unawaited(subject);
        }
    }

    private void add(Case subject, Stream<Site> places) {
        List<Site> own = places.toList();
        List<String> observations =
                own.stream().map(Site::observation).distinct().toList();
        if (!own.isEmpty()) {
            sites.addAll(own);
            found.add(new Suspect(
                    subject,
                    subject,
                    String.join(", and ", observations.subList(0, Math.min(SHOWN, observations.size())))
                            + (observations.size() > SHOWN ? ", among " + observations.size() + " such places" : ""),
                    own.stream()
                            .collect(Collectors.groupingBy(
                                    site -> site.flow().owner.name.replace('/', '.') + "." + site.flow().method.name,
                                    Collectors.mapping(site -> site.flow().line(site.after()), Collectors.toSet())))));
        }
    }

    private String firstLine(Case subject) {
        return code.bodies(subject).stream()
                .flatMap(flow -> flow.instructions.stream()
                        .filter(each -> each.getOpcode() >= 0)
                        .map(flow::place))
                .findFirst()
                .orElse("the benchmark");
    }

    private static Case with(Case subject, UnaryOperator<Call> change) {
        return new Case(subject.definition().withCalls(change), subject.params(), subject.side(), subject.mode());
    }

    /** The same case with its fixtures at other levels. */
    private static Case withFixtures(Case subject, UnaryOperator<Level> levels) {
        UnaryOperator<Job.Hook> moved = hook -> new Job.Hook(
                levels.apply(hook.level()),
                hook.setup(),
                hook.owner(),
                hook.method(),
                hook.descriptor(),
                hook.arguments());
        UnaryOperator<Job.Slot> slots = slot -> new Job.Slot(
                slot.kind(),
                slot.type(),
                slot.sharing(),
                slot.assignments(),
                slot.hooks().stream().map(moved).toList(),
                slot.counters());
        return with(
                subject, call -> call.withSlots(call.slots().stream().map(slots).toList()));
    }

    private void callFixture(Case subject) {
        if (subject.hasCallFixtures()
                && !subject.isThreaded()
                && !subject.mode().isBatched()) {
            found.add(
                    new Suspect(
                            subject,
                            withFixtures(subject, level -> level == Level.CALL ? Level.ROUND : level),
                            firstLine(subject)
                                    + " begins a call that is too short to be timed alone, as its fixture for each call demands"));
        }
    }

    /** JMH runs such benchmarks in its own JVM, in the order of their names. */
    private void sharedJvm(Case subject) {
        Predicate<Case> unforked =
                each -> each.jmh().filter(jmh -> jmh.forks() == 0).isPresent();
        List<Case> earlier = cases.stream()
                .filter(unforked)
                .filter(each -> each.definition()
                                .className()
                                .equals(subject.definition().className())
                        && each.definition()
                                        .name()
                                        .compareTo(subject.definition().name())
                                < 0)
                .toList();
        if (unforked.test(subject) && !earlier.isEmpty()) {
            found.add(new Suspect(
                    new Case(
                            subject.definition(),
                            subject.params(),
                            subject.side().warmedUpWith(earlier),
                            subject.mode()),
                    subject,
                    firstLine(subject) + " has @Fork(0), so JMH runs it in the JVM that ran "
                            + Labels.method(
                                    earlier.get(earlier.size() - 1).definition().name())));
        }
    }

    private void unawaited(Case subject) {
        if (subject.definition().calls().stream().noneMatch(Call::awaited)
                && code.bodies(subject).stream()
                        .flatMap(Flow::returnedTypes)
                        .anyMatch(type -> FutureTypes.isFuture(type, path))) {
            found.add(new Suspect(
                    subject,
                    with(subject, Call::awaiting),
                    firstLine(subject) + " returns a future that is not complete, so only its submission is timed"));
        }
    }
}

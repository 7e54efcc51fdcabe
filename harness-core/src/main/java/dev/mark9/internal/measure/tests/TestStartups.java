package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.judge.verdict.ChangedEffects;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.count.CallTree;
import dev.mark9.internal.measure.count.MethodId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the tests whose start-up has grown much. In a suite an initialiser runs for whichever test comes first, so the sides' initialisers are
 * compared by name. A test that needs one which has grown is then counted alone, in fresh JVMs.
 */
record TestStartups(TestSides sides, SuiteComparison suite) {
    /** Further initialisers most likely have the same cause. */
    private static final int MAX_TESTS = 2;

    /** A case for the cold start of each such test, given what the two sides' suites have shown. */
    List<PairedTest> find(Answers older, Answers newer) {
        Map<String, Double> before = initialisers(older);
        Map<String, Double> growth = initialisers(newer);
        growth.replaceAll((method, bytecodes) -> bytecodes - before.getOrDefault(method, 0.0));
        return newer.initialisers.stream()
                .filter(each ->
                        !suite.impact.methodsAmong(each.counts().methodsRun()).isEmpty() || suite.impact.readsData())
                .flatMap(each -> each.counts()
                        .entries()
                        .map(MethodId::name)
                        .filter(method -> growth.getOrDefault(method, 0.0) >= Startup.NOTABLE / 2)
                        .map(method -> Map.entry(method, each)))
                .sorted(Comparator.comparingDouble(each -> -growth.getOrDefault(each.getKey(), 0.0)))
                .flatMap(each -> testFor(Labels.owner(each.getKey()), each.getValue()).stream())
                .distinct()
                .limit(MAX_TESTS)
                .flatMap(test -> countAlone(test).stream())
                .toList();
    }

    /** Each initialiser's bytecodes, with what it calls. */
    private static Map<String, Double> initialisers(Answers answers) {
        return answers.initialisers.stream()
                .flatMap(each -> new CallTree(List.of(each.counts()), 0, 0, false).methods(1).stream())
                .filter(method -> method.method().endsWith(".<clinit>"))
                .collect(Collectors.toMap(Work.Method::method, Work.Method::inclusive, Math::max, HashMap::new));
    }

    /** The test that does the least beside it: one that runs the class's code, or else the one that has set the initialiser off. */
    private Optional<PairedTest> testFor(String type, Answers.Initialised where) {
        Thresholds thresholds = new Thresholds(suite.criterion.settings());
        return suite.tests().stream()
                .filter(test -> test.change != null && !test.first.name.endsWith(TestProtocol.SETUP))
                .filter(test -> test.first.name.equals(where.test())
                        || (where.test().endsWith(TestProtocol.SETUP) && test.first.classes.contains(where.className()))
                        || test.first
                                .methodsRun()
                                .anyMatch(method -> Labels.owner(method.name()).equals(type)))
                .min(Comparator.comparing(
                                (PairedTest test) -> !thresholds.mayFail(new CaseId(test.label, Map.of(), "")))
                        .thenComparingDouble(test -> test.first.bytecodes()));
    }

    private Optional<PairedTest> countAlone(PairedTest test) {
        List<Answers> alone = sides.run(
                List.of(), List.of(Step.of(TestProtocol.COUNT, 0, test.first.className(), Set.of(test.first.name))));
        List<TestCounts> counts = new ArrayList<>();
        List<Startup> startups = new ArrayList<>();
        for (Answers side : alone) {
            side.counted(0, test.first.name).ifPresent(own -> {
                side.initialisers.forEach(each -> own.dumps.add(each.counts()));
                Work work = TestCounts.work(
                        List.of(own), true, suite.criterion.settings().alpha());
                counts.add(own);
                startups.add(new Startup(side.classes, work.bytecodes(), false, work.methods()));
            });
        }
        return counts.size() < 2
                ? Optional.empty()
                : Optional.of(ChangedEffects.startup(startups.get(0), startups.get(1)))
                        .filter(Effects.Start::hasGrownMuch)
                        .map(change -> test.atStartup(counts, change));
    }
}

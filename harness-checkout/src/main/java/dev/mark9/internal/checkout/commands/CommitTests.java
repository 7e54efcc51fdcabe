package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.Builds;
import dev.mark9.internal.checkout.project.ProjectTests;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.tests.TestCounter;
import dev.mark9.internal.measure.tests.TestTools;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The work tree's tests on the build of any commit. */
final class CommitTests implements CommitCases {
    private final Builds builds;
    private final ProjectTests project;
    private final Settings settings;
    private final Console quiet;
    private final Map<String, List<TestSuite>> suites = new HashMap<>();

    CommitTests(Builds builds, Settings settings, Console console) {
        this.builds = builds;
        this.settings = settings;
        project = new ProjectTests(builds);
        quiet = console.quiet();
    }

    @Override
    public String checksum() {
        return builds.snapshot();
    }

    @Override
    public void build(String commit) {
        suites(commit);
    }

    private List<TestSuite> suites(String commit) {
        return suites.computeIfAbsent(commit, project::suites);
    }

    private static Settings only(CaseId subject, Settings settings) {
        return settings.without(Options.INCLUDE).with(Options.INCLUDE, Labels.patternOfTest(subject.benchmark()));
    }

    @Override
    public String fault(String commit, CaseId subject) {
        try (Workspace workspace = new Workspace()) {
            TestTools tools = new TestTools(only(subject, settings), workspace, quiet, () -> Double.POSITIVE_INFINITY);
            TestLabels labels = new TestLabels();
            boolean passes = suites(commit).stream()
                    .flatMap(suite -> new TestCounter(tools, suite).count(labels, false).stream())
                    .anyMatch(test -> test.asCase().key().equals(subject.on(""))
                            && (test.failure() == null || test.failure().isTimeout()));
            return passes ? "" : "the test does not pass on it";
        }
    }

    @Override
    public boolean isUnchanged(String older, String newer, CaseId subject) {
        return false;
    }

    @Override
    public RunData compare(String older, String newer, Optional<CaseId> subject, Settings own, RunInfo info) {
        Settings all = own.with(Options.MEASURE_ALL, "true");
        return new TestComparison(subject.map(test -> only(test, all)).orElse(all), quiet)
                .run(suites(older), suites(newer), info, Coverage.NONE, DataChange.NONE);
    }
}

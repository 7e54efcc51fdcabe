package dev.mark9;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mark9.internal.common.data.QuietRatio;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mark9");

    /** The areas, with their packages. Each may use only those before it. */
    private static final List<String> LAYERS = Stream.of(
                    "fork: worker.protocol worker.state worker.monitor worker.sampler worker agent notes counter clock guard grow platform",
                    "common: stats settings data process",
                    "define: model discovery jmh plan",
                    "judge: noise estimate sampling diagnose verdict scaling growth history schedule",
                    "output: store report",
                    "measure: launch run count impact tests profile check",
                    "commands: app api runner engine")
            .map(area -> area.split(":? ", -1))
            .flatMap(names -> Arrays.stream(names).skip(1).map(name -> names[0] + "." + name))
            .toList();

    @Test
    void dataFlowsOneWay() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(internal(LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.stream()
                            .skip(i + 1)
                            .map(ArchitectureTest::internal)
                            .toArray(String[]::new))
                    .check(MAIN);
        }
        slices().matching("dev.mark9.internal.(*)..").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void everyPackageIsALayerOrExported() {
        String[] known = Stream.concat(
                        Stream.of("dev.mark9", "dev.mark9.result", "dev.mark9.junit"),
                        LAYERS.stream().map(ArchitectureTest::internal))
                .toArray(String[]::new);
        classes()
                .that()
                .doNotHaveSimpleName("package-info")
                .should()
                .resideInAnyPackage(known)
                .check(MAIN);
    }

    @Test
    void theWorkerNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage(internal("fork.worker.."))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "com.sun.management",
                        "jdk.jfr",
                        "org.jspecify..",
                        "dev.mark9",
                        internal("fork.worker.."))
                .check(MAIN);
    }

    @Test
    void policyReadsNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage(internal("common.stats"), internal("judge.."))
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callConstructor(Random.class)
                .check(MAIN);
    }

    @Test
    void coreNeitherExitsNorPrints() {
        noClasses()
                .that()
                .resideInAPackage("dev.mark9.internal..")
                .and()
                .resideOutsideOfPackages(
                        internal("fork.worker.."), internal("fork.platform"), internal("commands.engine"))
                .should()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(MAIN);
    }

    @Test
    void theApiShowsNothingInternal() {
        List<String> signatures = MAIN.stream()
                .filter(type -> !type.getPackageName().contains(".internal"))
                .map(type -> type.reflect())
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .flatMap(type -> Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getConstructors())))
                .map(Executable::toGenericString)
                .toList();
        assertThat(signatures).isNotEmpty().noneMatch(signature -> signature.contains(".internal."));
    }

    private static String internal(String layer) {
        return "dev.mark9.internal." + layer;
    }

    @Test
    void onlyNoiseInterpretsTheProbe() {
        noClasses()
                .that()
                .resideOutsideOfPackages(internal("judge.noise"), internal("common.data"), internal("fork.worker.."))
                .should()
                .accessTargetWhere(com.tngtech.archunit.base.DescribedPredicate.describe(
                        "it is a reading of the probe",
                        access -> access.getName()
                                        .matches("quietCore|probeBefore|probeAfter|paceNanos|paceNs|emptyLoopProbe")
                                || access.getTargetOwner().isEquivalentTo(QuietRatio.class)))
                .check(MAIN);
    }
}

package dev.mark9.internal.store;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.settings.BadInput;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what JSON's shape cannot: that a result has every field it needs, and that its parts agree. */
final class Soundness {
    /** The components that may be absent. */
    private static final Set<String> OPTIONAL = Set.of(
            "CaseData.timeNs",
            "CaseData.withGcNs",
            "CaseData.rawNs",
            "CaseData.bytesPerOp",
            "CaseData.failure",
            "ForkData.bytesPerOp",
            "ForkData.allSamples",
            "ComparisonData.bytesPerOp",
            "Side.bytesPerOp");

    private final Path file;
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    private Soundness(Path file) {
        this.file = file;
    }

    static RunData check(Path file, RunData run) {
        Soundness soundness = new Soundness(file);
        soundness.present(run, "the result");
        for (CaseData result : run.results()) {
            soundness.check(result, run.environments().size());
        }
        for (ComparisonData comparison : run.comparisons()) {
            soundness.require(
                    comparison.ratio().value() > 0 && comparison.ratio().low() > 0,
                    comparison.label() + " has a ratio that is not positive");
        }
        return run;
    }

    /** Checks a part of a journal. */
    static void checkPresent(Path file, Object part) {
        new Soundness(file).present(part, "an entry");
    }

    private void check(CaseData result, int environments) {
        String label = result.label();
        require(result.environment() >= 0 && result.environment() < environments, label + " has no environment");
        require(result.ok() || result.failure() != null, label + " is neither ok nor has a failure");
        if (result.ok()) {
            require(
                    result.timeNs() != null && result.withGcNs() != null && result.rawNs() != null,
                    label + " lacks a time");
            require(
                    result.time().value() > 0 && result.withGc() > 0 && result.raw() > 0,
                    label + " has a time that is not positive");
            require(
                    !result.usedForks().isEmpty()
                            && result.usedForks().stream()
                                    .allMatch(i -> i >= 0 && i < result.forks().size()),
                    label + " lacks its forks");
        }
        for (ForkData fork : result.forks()) {
            require(
                    fork.timeNs() > 0 && fork.anyCoreNs() > 0 && fork.gcNs() >= 0,
                    label + " has a fork whose time is not positive");
        }
    }

    private void present(@Nullable Object value, String name) {
        require(value != null, name + " is missing");
        if (value instanceof Double number) {
            require(Double.isFinite(number), name + " is not a finite number");
        } else if (value instanceof Collection<?> elements) {
            elements.forEach(element -> present(element, name));
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(element -> present(element, name));
        } else if (value instanceof Record) {
            for (RecordComponent component : components.computeIfAbsent(value.getClass(), Class::getRecordComponents)) {
                Object part = read(component, value);
                if (part != null || !OPTIONAL.contains(value.getClass().getSimpleName() + "." + component.getName())) {
                    present(part, component.getName());
                }
            }
        }
    }

    private static @Nullable Object read(RecordComponent component, Object owner) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + component, e);
        }
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw new BadInput(file + " is not a readable result file: " + complaint + ".");
        }
    }
}

package dev.mark9.internal.define.discovery;

import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import java.util.List;
import java.util.Map;

/**
 * What was found in some targets. A benchmark that has a problem must not be run.
 *
 * @param classVersions for each benchmark, its class file's major version
 * @param notices what the user should know of classes that could not be searched
 * @param mains the classes that have a main method and use JMH's Runner
 */
public record Catalog(
        List<Definition> definitions,
        List<Problem> problems,
        List<CompilerHint> hints,
        Map<String, Integer> classVersions,
        List<String> notices,
        List<String> mains) {}

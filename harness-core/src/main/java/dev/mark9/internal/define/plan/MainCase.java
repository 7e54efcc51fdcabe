package dev.mark9.internal.define.plan;

import dev.mark9.Mode;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.discovery.Catalog;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.worker.MainMethod;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Makes a benchmark of a program's main method. */
final class MainCase {
    private static final String MAIN = "([Ljava/lang/String;)V";

    private MainCase() {}

    /**
     * The catalog that has only that.
     *
     * @throws BadInput if the class path has no such method, or an option asks for what a whole program cannot give
     */
    static Catalog catalog(Settings settings, List<Path> classPath, Runtime.Version release) {
        String name = settings.get(Options.MAIN);
        Stream.of(
                        Options.MODE,
                        Options.THREADS,
                        Options.CALLS,
                        Options.RATE,
                        Options.PROFILE,
                        Options.AWAIT,
                        Options.VIRTUAL_THREADS,
                        Options.FORCE_GC,
                        Options.ALLOC_THRESHOLD)
                .filter(settings::has)
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInput(
                            "--main times one launch of a whole program, so it cannot have " + option.flag() + ".");
                });
        ClassNode type = new ClassNode();
        try (ClassPath path = new ClassPath(classPath, release)) {
            new ClassReader(path.read(name.replace('.', '/') + ".class")
                            .orElseThrow(() -> new BadInput("The --main class " + name
                                    + " is not on the class path. Give its full name, such as org.example.App.")))
                    .accept(type, ClassReader.SKIP_CODE);
        }
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        if (type.methods.stream()
                .noneMatch(method ->
                        method.name.equals("main") && method.desc.equals(MAIN) && (method.access & access) == access)) {
            throw new BadInput("The --main class " + name + " has no public static void main(String[]).");
        }
        String owner = MainMethod.class.getName();
        Job.Slot slot = new Job.Slot(
                Job.Kind.STATE,
                owner,
                Job.Sharing.THREAD,
                List.of(
                        new Job.Assignment(owner, "className", name),
                        new Job.Assignment(
                                owner,
                                "arguments",
                                settings.all(Options.MAIN_ARG).stream()
                                        .map(word -> word + MainMethod.END)
                                        .collect(Collectors.joining()))),
                List.of(),
                List.of());
        Definition definition = new Definition(
                name + ".main",
                List.of(new Call(owner, owner, false, "run", "()V", List.of(slot), 0, List.of(), List.of())),
                List.of(),
                new Traits(
                        false,
                        1,
                        List.of(),
                        // The program is another process to the fork that waits for it.
                        Set.of(WarningId.NOISY_MACHINE.id()),
                        new ModeSettings(List.of(Mode.COLD_START), "", List.of(1), List.of(1), 1, Optional.empty(), ""),
                        Optional.empty()));
        return new Catalog(
                List.of(definition),
                List.of(),
                List.of(),
                Map.of(definition.name(), type.version),
                List.of(),
                List.of());
    }
}

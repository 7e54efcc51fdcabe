package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.AtomicFile;
import java.io.IOException;
import java.lang.annotation.Target;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Has HotSpot log its inlining or its machine code, and keeps the part that is about the benchmark. */
record ListingProfiler(ProfileKind kind) implements CaseProfiler {
    @Override
    public String check(Target target) throws IOException {
        return kind == ProfileKind.ASM ? Disassembly.obstacle(target.subject(), new Objdump(target.workspace())) : "";
    }

    @Override
    public List<Profile> profile(Target target) throws IOException {
        List<String> log = log(
                target,
                kind == ProfileKind.ASM ? List.of(Disassembly.flags(target.subject())) : List.of("-XX:+LogCompilation"),
                profiled -> {
                    profiled.warmUp();
                    profiled.run(NANOS);
                });
        return List.of(keep(
                kind,
                target,
                kind == ProfileKind.ASM
                        ? Disassembly.read(log, new Objdump(target.workspace()))
                        : InliningLog.read(log)));
    }

    /** HotSpot's log of a fork, which is whole only once that has ended. */
    static List<String> log(Target target, List<String> flags, Consumer<ProfiledFork> work) throws IOException {
        return log(target.workspace(), target::launch, flags, work);
    }

    /** The same, given what starts the fork with further arguments. */
    static List<String> log(
            Workspace workspace,
            Function<List<String>, ProfiledFork> launch,
            List<String> flags,
            Consumer<ProfiledFork> work)
            throws IOException {
        Path file = workspace.newFile(".log");
        try {
            try (ProfiledFork profiled = launch.apply(Stream.concat(
                            Stream.of("-XX:+UnlockDiagnosticVMOptions", "-XX:LogFile=" + file, "-XX:-DisplayVMOutput"),
                            flags.stream())
                    .toList())) {
                work.accept(profiled);
                profiled.fork.finish();
            }
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } finally {
            Files.deleteIfExists(file);
        }
    }

    static Profile keep(ProfileKind kind, Target target, String text) {
        if (text.lines().count() == 1) {
            return Profile.ofText(kind, "", text); // it says why there is no listing
        }
        Path file = target.file("." + Parsers.spell(kind) + ".txt");
        AtomicFile.write(file, out -> out.write(text));
        return Profile.ofText(kind, file.toString(), text);
    }
}

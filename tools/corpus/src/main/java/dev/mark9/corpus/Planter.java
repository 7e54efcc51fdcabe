package dev.mark9.corpus;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.define.discovery.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Plants extra work in a library's method, for tools/explain.py and tools/work.py. Its arguments are a class path, a folder
 * for the changed classes, the method, and decoys, which are methods that get a harmless change. The work goes at the start of the
 * method, or of the line that the property {@code line} names.
 */
public final class Planter {
    private Planter() {}

    /** The planted work: as many multiplications for each call, on average, as the property {@code planted} says. */
    public static final class Work {
        private static final double STEPS = Double.parseDouble(System.getProperty("planted", "0"));
        private static double owed;
        private static long state = 1;

        private Work() {}

        public static void run() {
            for (owed += STEPS; owed >= 1; owed--) {
                state = state * state + 1;
            }
        }
    }

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]);
        try (ClassPath path = new ClassPath(
                Stream.concat(Stream.of(Files.createDirectories(folder)), ClassPath.parse(List.of(args[0])).stream())
                        .toList(),
                Runtime.version())) {
            for (int i = 2; i < args.length; i++) {
                String file = Labels.owner(args[i]).replace('.', '/') + ".class";
                write(folder.resolve(file), change(path.read(file).orElseThrow(), Labels.method(args[i]), i == 2));
            }
        }
        String work = Type.getInternalName(Work.class) + ".class";
        try (InputStream in = Objects.requireNonNull(Planter.class.getResourceAsStream("/" + work))) {
            write(folder.resolve(work), in.readAllBytes());
        }
    }

    private static byte[] change(byte[] bytes, String name, boolean withWork) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        type.methods.stream()
                .filter(method -> method.name.equals(name) && method.instructions.size() > 0)
                .flatMap(method -> start(method).map(start -> Map.entry(method.instructions, start)).stream())
                .forEach(place -> place.getKey()
                        .insertBefore(
                                place.getValue(),
                                withWork
                                        ? new MethodInsnNode(
                                                Opcodes.INVOKESTATIC, Type.getInternalName(Work.class), "run", "()V")
                                        : new org.objectweb.asm.tree.InsnNode(Opcodes.NOP)));
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static Optional<AbstractInsnNode> start(MethodNode method) {
        int line = Integer.getInteger("line", 0);
        return line == 0
                ? Optional.of(method.instructions.getFirst())
                : Stream.of(method.instructions.toArray())
                        .dropWhile(each -> !(each instanceof LineNumberNode number && number.line == line))
                        .filter(each -> each.getOpcode() >= 0)
                        .findFirst();
    }

    private static void write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}

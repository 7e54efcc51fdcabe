package dev.mark9.internal.measure.check;

import dev.mark9.internal.fork.worker.Corrections;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Which instructions of a method give which others their operands. Loads and copies on the stack are seen through; a store stands for its variable. */
final class Flow {
    /** Calls that are made for what they do, or that give something else each time. */
    private static final Pattern ACTION = Pattern.compile(
            "(add|put|append|insert|remove|delete|offer|poll|pop|push|take|set|write|print|read|skip|inc|increment|dec|decrement|getAnd|compareAnd|updateAnd|next|previous|checked|flip|clear"
                    + "|rewind|reset|position|limit|mark|order|merge|compute(If\\w+)|submit|await|tryLock|cancel|drain|retain|requireNonNull|getClass|check|assert)([A-Z]\\w*)?");

    private static final Pattern IMMUTABLE = Pattern.compile("java/(math/.*|time/.*|lang/(String|Math|StrictMath))");

    final ClassNode owner;
    final MethodNode method;
    /** As they were before any correction. */
    final List<AbstractInsnNode> instructions;

    private final Map<AbstractInsnNode, List<Set<AbstractInsnNode>>> operands = new HashMap<>();
    private final Set<AbstractInsnNode> used = new HashSet<>();
    private final Frame<SourceValue>[] frames;

    Flow(ClassNode owner, MethodNode method) throws AnalyzerException {
        this.owner = owner;
        this.method = method;
        instructions = List.of(method.instructions.toArray());
        frames = new Analyzer<>(new Recorder()).analyze(owner.name, method);
        instructions.stream()
                .filter(Flow::hasEffect)
                .forEach(each -> operands(each).stream()
                        .skip(each instanceof MethodInsnNode call && call.name.equals("<init>") ? 1 : 0)
                        .forEach(sources -> sources.forEach(this::use)));
    }

    private void use(AbstractInsnNode instruction) {
        for (Deque<AbstractInsnNode> work = new ArrayDeque<>(List.of(instruction)); !work.isEmpty(); ) {
            AbstractInsnNode next = work.pop();
            if (used.add(next)) {
                operands(next).forEach(work::addAll);
            }
        }
    }

    private static boolean hasEffect(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.PUTSTATIC
                || (opcode >= Opcodes.PUTFIELD && opcode <= Opcodes.INVOKEDYNAMIC)
                || opcode == Opcodes.ATHROW
                || opcode >= Opcodes.MONITORENTER;
    }

    /** For each operand, the instructions that it may come from. One that is the method's own argument has none. */
    List<Set<AbstractInsnNode>> operands(AbstractInsnNode instruction) {
        return operands.getOrDefault(instruction, List.of());
    }

    /** Whether its value reaches a call, a field, a branch or the result. */
    boolean isUsed(AbstractInsnNode instruction) {
        return used.contains(instruction);
    }

    /** Where the top of the stack comes from before an instruction. */
    Set<AbstractInsnNode> top(AbstractInsnNode instruction) {
        Frame<SourceValue> frame = frames[method.instructions.indexOf(instruction)];
        return frame == null || frame.getStackSize() == 0 ? Set.of() : frame.getStack(frame.getStackSize() - 1).insns;
    }

    /** The one instruction that makes a value, past variables and casts; empty if there may be several. */
    Optional<AbstractInsnNode> producer(Set<AbstractInsnNode> sources) {
        Set<AbstractInsnNode> seen = new HashSet<>();
        for (Set<AbstractInsnNode> from = sources; from.size() == 1 && seen.addAll(from); ) {
            AbstractInsnNode only = from.iterator().next();
            if (!isStore(only) && only.getOpcode() != Opcodes.CHECKCAST) {
                return Optional.of(only);
            }
            from = operands(only).get(0);
        }
        return Optional.empty();
    }

    /** The type that the method declares for its result, and those that its code shows the returned objects to have. */
    Stream<Type> returnedTypes() {
        Stream<Type> made = instructions.stream()
                .filter(each -> each.getOpcode() == Opcodes.ARETURN)
                .flatMap(each -> operands(each).stream())
                .flatMap(Set::stream)
                .flatMap(source -> producer(Set.of(source)).stream())
                .map(source -> source instanceof MethodInsnNode call
                        ? Type.getReturnType(call.desc)
                        : source instanceof FieldInsnNode field
                                ? Type.getType(field.desc)
                                : source instanceof TypeInsnNode type && type.getOpcode() == Opcodes.NEW
                                        ? Type.getObjectType(type.desc)
                                        : Type.VOID_TYPE);
        return Stream.concat(Stream.of(Type.getReturnType(method.desc)), made);
    }

    static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.ISTORE && instruction.getOpcode() <= Opcodes.ASTORE;
    }

    static boolean isArithmetic(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.IADD && instruction.getOpcode() <= Opcodes.LXOR;
    }

    static boolean isField(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.GETFIELD || instruction.getOpcode() == Opcodes.GETSTATIC;
    }

    /** Whether it is a call that, by its name, is made for its result. */
    static boolean computes(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
                && !call.desc.endsWith(")V")
                && (IMMUTABLE.matcher(call.owner).matches()
                        || !ACTION.matcher(call.name).matches());
    }

    /** The type of what a call or arithmetic gives, as a descriptor for which {@link Corrections} has a method. */
    static String resultOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return erase(Type.getReturnType(call.desc));
        }
        // The arithmetic opcodes come in fours, and from the shifts on in twos.
        return String.valueOf(
                opcode < Opcodes.ISHL
                        ? "IJFD".charAt((opcode - Opcodes.IADD) % 4)
                        : "IJ".charAt((opcode - Opcodes.ISHL) % 2));
    }

    static String erase(Type type) {
        return type.getSort() >= Type.ARRAY
                ? "Ljava/lang/Object;"
                : type.getSort() <= Type.INT ? "I" : type.getDescriptor();
    }

    /** A call or a field as {@code Class.name}, or else a word for what the instruction is. */
    static String describe(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return call.owner.replaceFirst(".*[/$]", "") + "." + call.name;
        }
        return instruction instanceof FieldInsnNode field
                ? field.name
                : instruction.getOpcode() == Opcodes.NEW ? "new" : "a calculation";
    }

    /** Such as "line 14", or the method's name if the class has no line numbers. */
    String place(AbstractInsnNode instruction) {
        return line(instruction) > 0 ? "line " + line(instruction) : "the method " + method.name;
    }

    /** 0 if the class has no line numbers. */
    int line(AbstractInsnNode instruction) {
        return Stream.iterate(instruction, Objects::nonNull, AbstractInsnNode::getPrevious)
                .filter(LineNumberNode.class::isInstance)
                .findFirst()
                .map(line -> ((LineNumberNode) line).line)
                .orElse(0);
    }

    private final class Recorder extends SourceInterpreter {
        Recorder() {
            super(Opcodes.ASM9);
        }

        private void note(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            operands.put(instruction, values.stream().map(value -> value.insns).toList());
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            if (!isStore(instruction)) {
                return value;
            }
            note(instruction, List.of(value));
            return super.copyOperation(instruction, value);
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            note(instruction, List.of(value));
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
            note(instruction, List.of(first, second));
            return super.binaryOperation(instruction, first, second);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
            note(instruction, List.of(first, second, third));
            return super.ternaryOperation(instruction, first, second, third);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            note(instruction, values);
            return super.naryOperation(instruction, values);
        }
    }
}

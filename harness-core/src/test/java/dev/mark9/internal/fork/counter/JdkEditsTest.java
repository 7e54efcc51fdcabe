package dev.mark9.internal.fork.counter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class JdkEditsTest {
    @ParameterizedTest
    @ValueSource(strings = {"<clinit>", "runtimeSetup"})
    void theOrderOfImmutableSetsIsFixedWhereverItIsDrawn(String name) {
        ClassNode type = new ClassNode();
        type.name = "java/util/ImmutableCollections";
        MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, "()V", null, null);
        method.instructions.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/System", "nanoTime", "()J"));
        type.methods.add(method);

        JdkEdits.apply(type);

        assertThat(method.instructions.getFirst().getOpcode()).isEqualTo(Opcodes.LDC);
        assertThat(type.methods).containsExactly(method);
    }
}

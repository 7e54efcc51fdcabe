package dev.mark9.internal.worker;

import dev.mark9.Level;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The object in one slot, with its parameters set and its fixtures ready to call. */
final class Instance {
    final Job.Slot slot;
    final @Nullable Object value;
    private final List<Fixture> fixtures = new ArrayList<>();

    private record Fixture(
            Job.Hook hook,
            String label,
            Method method,
            @Nullable Object[] arguments) {}

    Instance(Job.Slot slot, @Nullable Object value) {
        this.slot = slot;
        this.value = value;
    }

    /** Sets the parameters and looks the fixtures up. Their arguments come from the slots made before this one. */
    void prepare(ClassLoader loader, List<Instance> earlier) throws ReflectiveOperationException {
        for (Job.Assignment assignment : slot.assignments()) {
            Field field = Class.forName(assignment.owner(), true, loader).getDeclaredField(assignment.field());
            field.setAccessible(true);
            field.set(value, Values.convert(field.getType(), assignment.value()));
        }
        for (Job.Hook hook : slot.hooks()) {
            Class<?> owner = Class.forName(hook.owner(), true, loader);
            Class<?>[] types = MethodType.fromMethodDescriptorString(hook.descriptor(), loader)
                    .parameterArray();
            Method method = owner.getDeclaredMethod(hook.method(), types);
            method.setAccessible(true);
            @Nullable Object[] arguments = new Object[types.length];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = earlier.get(hook.arguments()[i]).value;
            }
            String label = (hook.setup() ? "set-up " : "teardown ").concat(hook.method());
            fixtures.add(new Fixture(hook, label, method, arguments));
        }
    }

    boolean has(Level level) {
        for (Job.Hook hook : slot.hooks()) {
            if (hook.level() == level) {
                return true;
            }
        }
        return false;
    }

    void run(Level level, boolean setup, Activity activity) throws ReflectiveOperationException {
        for (int i = 0; i < fixtures.size(); i++) {
            Fixture fixture = fixtures.get(i);
            if (fixture.hook().level() == level && fixture.hook().setup() == setup) {
                activity.begin(fixture.label());
                fixture.method().invoke(value, fixture.arguments());
            }
        }
    }
}

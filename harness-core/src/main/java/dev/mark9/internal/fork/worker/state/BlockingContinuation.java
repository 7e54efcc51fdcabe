package dev.mark9.internal.fork.worker.state;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Stands behind the continuation that one thread gives a Kotlin {@code suspend} function, and blocks that thread until it is resumed. */
public final class BlockingContinuation implements InvocationHandler {
    public static final String CONTINUATION = "kotlin.coroutines.Continuation";

    private static final Object PENDING = new Object();

    private final Object context;
    private final Object suspended;
    private final Field failure;
    private final Thread caller = Thread.currentThread();
    private volatile @Nullable Object outcome = PENDING;

    private BlockingContinuation(ClassLoader loader) throws ReflectiveOperationException {
        context = Class.forName("kotlin.coroutines.EmptyCoroutineContext", true, loader)
                .getField("INSTANCE")
                .get(null);
        suspended = Class.forName("kotlin.coroutines.intrinsics.CoroutineSingletons", true, loader)
                .getField("COROUTINE_SUSPENDED")
                .get(null);
        failure = Class.forName("kotlin.Result$Failure", true, loader).getField("exception");
    }

    /** A continuation for the calling thread. */
    static Object continuation(ClassLoader loader) throws ReflectiveOperationException {
        return java.lang.reflect.Proxy.newProxyInstance(
                loader, new Class<?>[] {Class.forName(CONTINUATION, true, loader)}, new BlockingContinuation(loader));
    }

    /** What a {@code suspend} function returned, or else what it resumes the continuation with. */
    @SuppressWarnings("ReferenceEquality")
    public static @Nullable Object resumed(@Nullable Object returned, Object continuation) throws Throwable {
        BlockingContinuation handler =
                (BlockingContinuation) java.lang.reflect.Proxy.getInvocationHandler(continuation);
        return returned == handler.suspended ? handler.take() : returned;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object take() throws Throwable {
        while (outcome == PENDING) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LockSupport.park(this);
        }
        Object result = outcome;
        outcome = PENDING;
        if (failure.getDeclaringClass().isInstance(result)) {
            throw (Throwable) failure.get(result);
        }
        return result;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(this, arguments);
        } else if (method.getParameterCount() == 0) {
            return context;
        }
        outcome = arguments[0];
        LockSupport.unpark(caller);
        return null;
    }
}

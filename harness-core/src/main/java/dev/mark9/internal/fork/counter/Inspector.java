package dev.mark9.internal.fork.counter;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a benchmark's fork beyond its counts: at what happens only once, at what stays alive, and at the answers. The parent asks it after each
 * batch of calls. The second batch shows what a call keeps, since the first also makes what is made lazily.
 */
public final class Inspector implements Observer {
    /** The system property that says how closely to look. Without it only start-up is counted, as for a case with several threads. */
    public static final String PROPERTY = "dev.mark9.inspect";

    /** Its values: at the calls, or also at where the set-up has made the state. */
    public static final String CALLS = "calls";

    public static final String SET_UP = "set-up";

    /**
     * Followed by a file, to which it writes the latest batch. That is three {@link Dump}s, of the calls, of the set-up before the first and of the
     * initialisers since; the classes loaded; the nanoseconds that it has taken from the batch; and, each after a 1 if it is there, the {@link Census} of
     * the state after the set-up and of what the batch has kept.
     */
    public static final String SAVE = "save";

    /** Followed by a file, to which it writes the {@link Fingerprints} of the first batches. */
    public static final String ANSWERS = "answers";

    /** Answered with a word if anything that the early calls made is still alive. */
    public static final String KEEPS = "keeps";

    /** Answered with each field's name, its parent's, its owners and its bytes. */
    public static final String HOLDERS = "holders";

    /** So many objects of the third and fourth batch are followed too. A list that grows makes nothing in most calls. */
    private static final int LATER_OBJECTS = 10_000;

    private static final int FOLLOWED_BATCHES = 4;

    private static @Nullable Inspector installed;

    private final Instrumentation instrumentation;
    private final ToLongFunction<Object> sizes;
    private final boolean looks = System.getProperty(PROPERTY) != null;
    private final Fingerprints fingerprints = new Fingerprints();
    private final Births ofCalls = new Births();
    private @Nullable Births ofSetUp = SET_UP.equals(System.getProperty(PROPERTY)) ? new Births() : null;

    /** The results of the second batch. They are let go rather than fill the heap. */
    private SoftReference<List<Object>> results = new SoftReference<>(new ArrayList<>());

    private @Nullable Object[] states = new Object[0];
    private byte @Nullable [] setUp;
    private @Nullable Census state;
    private @Nullable Thread caller;
    private int batch;
    private int laterObjects;
    private long nanos;

    private Inspector(Instrumentation instrumentation, ToLongFunction<Object> sizes) {
        this.instrumentation = instrumentation;
        this.sizes = sizes;
    }

    static void install(Instrumentation instrumentation, ToLongFunction<Object> sizes) {
        installed = new Inspector(instrumentation, sizes);
        Observed.observer = installed;
    }

    private static Tally beginLooking() {
        Tally tally = Tally.mute();
        tally.inspecting = true;
        return tally;
    }

    private static void endLooking(Tally tally) {
        tally.inspecting = false;
        tally.unmute();
    }

    @Override
    public synchronized void entering(@Nullable Object[] objects) {
        caller = looks ? Thread.currentThread() : null;
        if (setUp == null) {
            Tally tally = beginLooking();
            try {
                states = objects;
                setUp = new Dump(new IdentityHashMap<>()).takeOnce();
                state = looks ? censusOfState() : null;
                ofSetUp = null;
            } finally {
                endLooking(tally);
            }
        }
    }

    private @Nullable Census censusOfState() {
        try {
            HeapWalk walk = walkStates();
            for (Births.Birth birth : ofSetUp == null ? List.<Births.Birth>of() : ofSetUp.soFar()) {
                Object object = birth.get();
                if (object != null && walk.hasSeen(object)) {
                    walk.census.addOrigin(object, birth.site);
                }
            }
            return walk.isCutShort() ? null : walk.census;
        } catch (OutOfMemoryError | LinkageError e) {
            return null;
        }
    }

    private HeapWalk walkStates() {
        HeapWalk walk = new HeapWalk(sizes);
        for (Object each : states) {
            walk.from(each, "");
        }
        return walk;
    }

    @Override
    public void made(Object object, Site site) {
        Births early = ofSetUp;
        if (early != null) {
            early.add(object, site);
        } else if (caller != null
                && (batch == 1 || (batch > 1 && batch < FOLLOWED_BATCHES && laterObjects++ < LATER_OBJECTS))) {
            ofCalls.add(object, site);
        }
    }

    @Override
    public boolean wantsPrimitives() {
        return caller == Thread.currentThread() && fingerprints.wantsMore();
    }

    @Override
    public void consumed(@Nullable Object value) {
        List<Object> held = batch == 1 && value != null ? results.get() : null;
        if (held != null && caller == Thread.currentThread()) {
            held.add(value);
        }
        if (wantsPrimitives()) {
            long start = System.nanoTime();
            Tally tally = beginLooking();
            try {
                fingerprints.add(value);
            } finally {
                endLooking(tally);
                nanos += System.nanoTime() - start;
            }
        }
    }

    /** Does one of the things that the parent may ask. */
    public static List<String> answer(List<String> words) throws IOException {
        Inspector inspector = Objects.requireNonNull(installed);
        inspector.caller = null;
        Tally tally = beginLooking();
        try {
            if (words.get(0).equals(KEEPS)) {
                List<Births.Birth> alive = inspector.ofCalls.survivors();
                return alive == null || alive.isEmpty() ? List.of() : List.of(KEEPS);
            } else if (words.get(0).equals(HOLDERS)) {
                return inspector.holders();
            }
            Encoder encoded = new Encoder();
            if (words.get(0).equals(SAVE)) {
                inspector.save(encoded);
            } else {
                inspector.fingerprints.writeTo(encoded);
            }
            try (OutputStream out = new FileOutputStream(words.get(1))) {
                out.write(encoded.toArray());
            }
            return List.of();
        } finally {
            endLooking(tally);
        }
    }

    private void save(Encoder out) {
        out.block(new Dump(new IdentityHashMap<>()).take(CountingAgent.UNHANDLED))
                .block(Objects.requireNonNull(setUp))
                .block(new Dump(new IdentityHashMap<>()).takeOnce())
                .number(CountingAgent.LOADED.getAndSet(0))
                .number(nanos);
        for (Census census : Arrays.asList(state, looks && batch == 1 ? censusOfKept() : null)) {
            out.number(census == null ? 0 : 1);
            if (census != null) {
                census.writeTo(out);
            }
        }
        state = null;
        nanos = 0;
        batch++;
    }

    private @Nullable Census censusOfKept() {
        List<Object> held = results.get();
        try {
            List<Births.Birth> alive = held == null ? null : ofCalls.survivors();
            Census census = new Census(sizes);
            for (Births.Birth birth : alive == null ? List.<Births.Birth>of() : alive) {
                Object object = birth.get();
                if (object != null) {
                    census.add(object);
                    census.addOrigin(object, birth.site);
                }
            }
            return alive == null ? null : census;
        } finally {
            Reference.reachabilityFence(held);
            results.clear();
        }
    }

    /** What the state, the user's static fields and this thread's locals hold. */
    private List<String> holders() {
        List<String> words = new ArrayList<>();
        try {
            HeapWalk walk = walkStates();
            for (Map.Entry<String, Field> each : staticFields().entrySet()) {
                walk.from(Peek.ofClass(each.getValue()), each.getKey());
            }
            for (Member member : Member.of(Thread.class)) {
                if (member.field().getName().equals("threadLocals")) {
                    walk.from(member.in(Thread.currentThread()), Member.nameOf(member.field()));
                }
            }
            for (HeapWalk.Holder holder : walk.isCutShort() ? List.<HeapWalk.Holder>of() : walk.holders.values()) {
                Collections.addAll(
                        words, holder.name, holder.parent, Long.toString(holder.owners), Long.toString(holder.bytes));
            }
            return words;
        } catch (OutOfMemoryError | LinkageError e) {
            return List.of();
        }
    }

    private Map<String, Field> staticFields() {
        Map<String, Field> fields = new TreeMap<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (Member.isUsers(type) && !Role.isOfAHarness(type.getName().replace('.', '/'))) {
                try {
                    for (Field field : Member.declared(type)) {
                        if (Modifier.isStatic(field.getModifiers())
                                && !field.getType().isPrimitive()) {
                            fields.put(Member.nameOf(field), field);
                        }
                    }
                } catch (LinkageError e) {
                    // It has a field for an optional library.
                }
            }
        }
        return fields;
    }
}

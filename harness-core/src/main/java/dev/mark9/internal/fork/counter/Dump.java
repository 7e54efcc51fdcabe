package dev.mark9.internal.fork.counter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes every thread's counts, and sets them back to zero. The order is: the calls of the measuring loops; whether chance may
 * have had a part; the five totals within the user's methods, and the five outside them; the descriptions of the methods that no
 * earlier dump had; the names of what was left out; a bit for each method in the tree; and the tree.
 *
 * <p>The tree has a 1 and a root site for each thread. A site is its six counts and its calls. A call is its callee's number, its
 * count, and whether the callee's frame follows, which it does not for a recursive call. A frame is the number and the site of each
 * segment that has run. Those numbers begin at 1, and a 0 ends each list.
 */
final class Dump {
    private static final int MEASURES = 5;

    private final IdentityHashMap<String, Integer> numbers;
    private final List<String> described = new ArrayList<>();
    private final BitSet methods = new BitSet();
    private final Encoder tree = new Encoder();
    private final long[] totals = new long[2 * MEASURES];

    /** Prepares one dump. It adds to the methods' numbers, which the earlier dumps of the same file have given. */
    Dump(IdentityHashMap<String, Integer> numbers) {
        this.numbers = numbers;
    }

    /** The counts of the threads. */
    byte[] take(Set<String> unhandled) {
        return take(Tally.newest(), Tally.takeCalls(), unhandled);
    }

    /** Those of the initialisers and set-ups that have ended. */
    byte[] takeOnce() {
        return take(Tally.takeOnce(), 0, Set.of());
    }

    private byte[] take(@Nullable Tally newest, long calls, Set<String> unhandled) {
        List<String> leftOut = new ArrayList<>(unhandled);
        for (Tally tally = newest; tally != null; tally = tally.older) {
            tally.flush();
            if (tally.root.calls != null || tally.root.bytecodes > 0) {
                tree.number(1);
                write(tally.root, MEASURES);
            }
            for (String name : tally.leftOut) {
                if (name != null) {
                    leftOut.add(name);
                }
            }
            tally.leftOut = new String[1];
        }
        Encoder out = new Encoder().number(calls).number(Tally.metChance() ? 1 : 0);
        for (long total : totals) {
            out.number(total);
        }
        for (List<String> texts : List.of(described, leftOut)) {
            out.number(texts.size());
            for (String text : texts) {
                out.text(text);
            }
        }
        return out.block(methods.toByteArray()).block(tree.number(0).toArray()).toArray();
    }

    private void write(Site site, int firstTotal) {
        long[] counts = {site.bytecodes, site.objects, site.bytes, site.locks, site.exceptions};
        tree.number(site.hits);
        site.hits = site.bytecodes = site.objects = site.bytes = site.locks = site.exceptions = 0;
        for (int i = 0; i < MEASURES; i++) {
            tree.number(counts[i]);
            totals[firstTotal + i] += counts[i];
        }
        for (Site.Call call = site.calls; call != null; call = call.next) {
            Frame callee = call.callee;
            tree.number(numberOf(callee.method) + 1L).number(call.count).number(callee.parent == site ? 1 : 0);
            call.count = 0;
            if (callee.parent == site) {
                write(callee);
            }
        }
        tree.number(0);
    }

    private void write(Frame frame) {
        for (int segment = 0; segment < frame.sites.length; segment++) {
            Site site = frame.sites[segment];
            if (site != null) {
                tree.number(segment + 1L);
                write(site, 0);
            }
        }
        tree.number(0);
    }

    private int numberOf(String method) {
        Integer number = numbers.get(method);
        if (number == null) {
            number = numbers.size();
            numbers.put(method, number);
            described.add(method);
        }
        methods.set(number);
        return number;
    }
}

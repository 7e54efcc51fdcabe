package dev.mark9.internal.counter;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Writes every thread's counts, and sets them back to zero. The order is: the calls of the measuring loops; whether chance may
 * have had a part; and for each thread a true, its root site and the names of what it left out.
 *
 * <p>A site is its six counts and its calls. A call is a true, its count, its callee's description, and whether the callee's
 * frame follows, which it does not for a recursive call. A frame is the number and the site of each segment that has run, and then -1.
 * A list of calls or threads ends with a false, and one of names with an empty text. A description is written once, and by its number after that.
 */
final class Dump {
    private final DataOutputStream out;
    private final IdentityHashMap<String, Integer> described = new IdentityHashMap<>();

    Dump(DataOutputStream out) {
        this.out = out;
    }

    void write(Set<String> unhandled) throws IOException {
        out.writeLong(Tally.takeCalls());
        out.writeBoolean(Tally.metChance());
        for (Tally tally = Tally.newest(); tally != null; tally = tally.older) {
            tally.flush();
            out.writeBoolean(true);
            write(tally.root);
            for (String name : tally.leftOut) {
                if (name != null) {
                    out.writeUTF(name);
                }
            }
            tally.leftOut = new String[1];
            for (String name : tally.older == null ? unhandled : Set.<String>of()) {
                out.writeUTF(name);
            }
            out.writeUTF("");
        }
        out.writeBoolean(false);
    }

    private void write(Site site) throws IOException {
        for (long count :
                new long[] {site.hits, site.bytecodes, site.objects, site.bytes, site.locks, site.exceptions}) {
            out.writeLong(count);
        }
        site.hits = site.bytecodes = site.objects = site.bytes = site.locks = site.exceptions = 0;
        for (Site.Call call = site.calls; call != null; call = call.next) {
            Frame callee = call.callee;
            out.writeBoolean(true);
            out.writeLong(call.count);
            call.count = 0;
            Integer known = described.putIfAbsent(callee.method, described.size());
            out.writeInt(known == null ? -1 : known);
            if (known == null) {
                out.writeUTF(callee.method);
            }
            out.writeBoolean(callee.parent == site);
            if (callee.parent == site) {
                write(callee);
            }
        }
        out.writeBoolean(false);
    }

    private void write(Frame frame) throws IOException {
        for (int segment = 0; segment < frame.sites.length; segment++) {
            Site site = frame.sites[segment];
            if (site != null) {
                out.writeInt(segment);
                write(site);
            }
        }
        out.writeInt(-1);
    }
}

package dev.mark9.internal.fork.worker.state;

import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.ArrayList;
import java.util.List;

/**
 * A thread's place in a case. Threads are numbered group by group, and within a group role by role.
 *
 * @param inGroup its number within its group
 * @param inRole its number among its group's threads that have its role
 */
public record ThreadSlot(int thread, int group, int role, int inGroup, int inRole) {
    public static final ThreadSlot ONLY = new ThreadSlot(0, 0, 0, 0, 0);

    public static List<ThreadSlot> all(Job job) {
        List<ThreadSlot> slots = new ArrayList<>();
        for (int group = 0; group < job.groups(); group++) {
            int inGroup = 0;
            for (int role = 0; role < job.roles().size(); role++) {
                for (int inRole = 0; inRole < job.roles().get(role).threads(); inRole++) {
                    slots.add(new ThreadSlot(slots.size(), group, role, inGroup++, inRole));
                }
            }
        }
        return slots;
    }
}

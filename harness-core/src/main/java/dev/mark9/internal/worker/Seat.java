package dev.mark9.internal.worker;

import java.util.ArrayList;
import java.util.List;

/**
 * A thread's place in a case. Threads are numbered group by group, and within a group role by role.
 *
 * @param inGroup its number within its group
 * @param inRole its number among its group's threads that have its role
 */
record Seat(int thread, int group, int role, int inGroup, int inRole) {
    static final Seat ONLY = new Seat(0, 0, 0, 0, 0);

    static List<Seat> all(Job job) {
        List<Seat> seats = new ArrayList<>();
        for (int group = 0; group < job.groups(); group++) {
            int inGroup = 0;
            for (int role = 0; role < job.roles().size(); role++) {
                for (int inRole = 0; inRole < job.roles().get(role).threads(); inRole++) {
                    seats.add(new Seat(seats.size(), group, role, inGroup++, inRole));
                }
            }
        }
        return seats;
    }
}

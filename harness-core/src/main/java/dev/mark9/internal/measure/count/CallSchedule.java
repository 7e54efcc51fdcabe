package dev.mark9.internal.measure.count;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * The batches of calls that a counting fork makes, of which the last one counts. They follow from the work that earlier batches
 * showed and not from the clock, so every machine makes the same calls.
 */
final class CallSchedule {
    /** The counts of calls to choose from. The first two take in a path that only every thousandth call takes. */
    private static final List<Integer> LADDER = List.of(2000, 1000, 200, 100, 20, 4, 1);
    /** About half a second's worth. */
    private static final double BYTECODES = 1e8;
    /** A batch that takes longer than this for a bytecode is waiting or in native code, and only the clock can size it. */
    private static final double WAITING_NANOS = 300;

    private static final double WAITING_BUDGET_NANOS = 1e9;

    private final List<Integer> batches = new ArrayList<>();
    private final int most;
    private int counted;

    private CallSchedule(int counted, int most) {
        this.counted = counted;
        this.most = most;
    }

    /** One that is found as it goes, with no more than so many calls in a batch. */
    static CallSchedule open(int most) {
        return new CallSchedule(0, most);
    }

    /** One whose counted batch has so many calls. */
    static CallSchedule of(int calls) {
        return new CallSchedule(calls, calls);
    }

    /** Exactly these. */
    static CallSchedule fixed(List<Integer> batches) {
        CallSchedule schedule = new CallSchedule(-1, 0);
        schedule.batches.addAll(batches);
        return schedule;
    }

    /** The calls of the batch with this number, from 0; empty after the last. */
    OptionalInt batch(int number) {
        if (batches.isEmpty()) {
            batches.add(1);
            return OptionalInt.of(1);
        }
        return number < batches.size() ? OptionalInt.of(batches.get(number)) : OptionalInt.empty();
    }

    /**
     * Takes in what a call cost in the latest batch, on the dearer side. The first call pays for what is made lazily, so the
     * second says how many to count. Four more and twenty more check that, where they are few beside those.
     */
    void accept(int number, double bytecodes, double nanos) {
        if (counted < 0 || number != batches.size() - 1) {
            return;
        }
        double affordable = Math.min(
                BYTECODES / bytecodes,
                nanos > WAITING_NANOS * bytecodes ? WAITING_BUDGET_NANOS / nanos : Double.MAX_VALUE);
        int calls = counted > 0
                ? counted
                : LADDER.stream()
                        .filter(step -> step <= Math.min(most, affordable))
                        .findFirst()
                        .orElse(1);
        int warmup = number == 0 ? 1 : number == 1 ? 4 : 20;
        if (number == 0 || (number < 3 && 4 * warmup <= calls)) {
            batches.add(warmup);
        } else {
            if (calls > 1 || number > 1) {
                batches.add(calls);
            }
            counted = -1;
        }
    }

    int calls() {
        return batches.get(batches.size() - 1);
    }
}

package dev.mark9.internal.common.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the parts that a suite is split into.
 *
 * @param index from 1
 */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    static Shard parse(String text) {
        Matcher parts = Pattern.compile("\\s*(\\d{1,4})\\s*/\\s*(\\d{1,4})\\s*").matcher(text);
        Shard shard = parts.matches()
                ? new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
                : new Shard(0, 0);
        if (shard.index < 1 || shard.index > shard.count) {
            throw new IllegalArgumentException("write I/N, such as 2/4, with I from 1 to N");
        }
        return shard;
    }
}

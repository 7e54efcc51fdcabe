package dev.mark9.internal.common.data;

/**
 * A field that holds more with every call.
 *
 * @param field {@code pkg.Class.name}
 * @param root the state's or the static field through which that is reached; it may be the same
 * @param bytes what each operation adds
 * @param calls over how many it was seen to grow
 */
public record Leak(String field, String root, double bytes, long calls) {}

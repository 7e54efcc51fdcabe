package dev.mark9.internal.measure.count;

/**
 * One of the methods that share a name.
 *
 * @param name {@code pkg.Class.name}
 * @param descriptorHash the hash code of its descriptor
 */
public record MethodId(String name, int descriptorHash) {}

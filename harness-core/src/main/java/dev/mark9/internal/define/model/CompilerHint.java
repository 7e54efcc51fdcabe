package dev.mark9.internal.define.model;

/**
 * An instruction to a fork's JIT.
 *
 * @param command {@code inline}, {@code dontinline}, {@code exclude} and so on
 * @param method a method's name, or {@code *}
 */
public record CompilerHint(String command, String className, String method) {
    /** The command that is given only to a JVM that has compiler blackholes. */
    public static final String BLACKHOLE = "blackhole";
}

package dev.mark9.internal.common.data;

import java.util.List;

/**
 * How a matched fork compiled.
 *
 * @param jvmArgs the plan, which the other fork of its pair had too
 * @param warmupCalls the calls that it made before the first that counted
 */
public record JitPlan(List<String> jvmArgs, long warmupCalls) {}

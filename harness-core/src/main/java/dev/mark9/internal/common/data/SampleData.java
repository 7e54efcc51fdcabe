package dev.mark9.internal.common.data;

import java.util.List;

/** One sample, kept on request. */
public record SampleData(int turn, boolean measured, long calls, long nanos, List<String> taints) {}

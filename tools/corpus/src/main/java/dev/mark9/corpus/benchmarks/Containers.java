package dev.mark9.corpus.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Multimap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.*;
import org.roaringbitmap.RoaringBitmap;

/** Collections. The multimap and the bitmaps allocate heavily. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class Containers {
    /** A cache that holds a quarter of the keys, and evicts on the calling thread. */
    @State(Scope.Thread)
    public static class Cached {
        Cache<Integer, Integer> cache =
                Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();
    }

    @State(Scope.Thread)
    public static class Bitmaps {
        RoaringBitmap left = RoaringBitmap.bitmapOfUnordered(
                new Random(4).ints(20_000, 0, 1 << 20).toArray());
        RoaringBitmap right = RoaringBitmap.bitmapOfUnordered(
                new Random(5).ints(20_000, 0, 1 << 20).toArray());
    }

    @State(Scope.Thread)
    public static class Latencies {
        Histogram histogram = new Histogram(10_000_000, 3);
    }

    int[] keys = new Random(3).ints(1024, 0, 4096).toArray();
    List<String> words = List.of(Data.text(3, 500).split(" ", -1));

    @Benchmark
    public Object guavaMultimap() {
        Multimap<Integer, Integer> map = HashMultimap.create();
        for (int key : keys) {
            map.put(key % 200, key);
        }
        return map;
    }

    @Benchmark
    public Object guavaSorted() {
        return ImmutableSortedSet.copyOf(words);
    }

    @Benchmark
    public Object fastutil() {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (int key : keys) {
            counts.addTo(key, 1);
        }
        return counts;
    }

    @Benchmark
    public long caffeine(Cached cached) {
        long sum = 0;
        for (int key : keys) {
            sum += cached.cache.get(key, absent -> absent / 2);
        }
        return sum;
    }

    @Benchmark
    public long hdrHistogram(Latencies latencies) {
        latencies.histogram.reset();
        for (int key : keys) {
            latencies.histogram.recordValue(37L * key);
        }
        return latencies.histogram.getValueAtPercentile(99);
    }

    @Benchmark
    public Object roaring(Bitmaps bitmaps) {
        return RoaringBitmap.xor(bitmaps.left, bitmaps.right);
    }
}

package dev.mark9.samples;

import dev.mark9.Benchmark;
import dev.mark9.Param;
import dev.mark9.Setup;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Security;
import java.util.stream.Stream;

/**
 * A parameter's values may be a range, or come from a method.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson34 --preset quick
 * </pre>
 *
 * <p>Look for a case for each of this JVM's SHA-2 digests, at each of three sizes.
 */
class Lesson34Parameters {
    @Param("64..16384*16")
    int bytes;

    @Param(from = "algorithms")
    String algorithm;

    private MessageDigest digest;
    private byte[] input;

    static Stream<String> algorithms() {
        return Security.getAlgorithms("MessageDigest").stream()
                .filter(name -> name.matches("SHA-\\d{3}"))
                .sorted();
    }

    @Setup
    void prepare() throws NoSuchAlgorithmException {
        digest = MessageDigest.getInstance(algorithm);
        input = new byte[bytes];
    }

    @Benchmark
    byte[] hash() {
        return digest.digest(input);
    }
}

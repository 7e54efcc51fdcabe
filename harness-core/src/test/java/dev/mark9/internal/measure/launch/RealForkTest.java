package dev.mark9.internal.measure.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.protocol.MessageCodec;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.estimate.ForkFigures;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import dev.mark9.internal.judge.noise.Taint;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real events in real forks. Nothing here depends on how long anything takes. */
@Tag("forks")
class RealForkTest {
    static class Provoking {
        static final class LoadedLate {}

        int calls;
        long sum;

        @Benchmark
        void collect() {
            if (++calls == 6) {
                System.gc();
            }
        }

        @Benchmark
        Object load() {
            return ++calls == 6 ? new LoadedLate() : null;
        }

        /** Runs new code until the compiler reports having spent time. */
        @Benchmark
        long compile() {
            CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
            long before = compiler.getTotalCompilationTime();
            for (calls++; calls == 6 && compiler.getTotalCompilationTime() == before; ) {
                sum += String.format(Locale.ROOT, "%s %f", sum, sum / 3.0).length();
            }
            return sum;
        }
    }

    @ParameterizedTest
    @CsvSource({"collect, GC", "load, CLASS_LOADING", "compile, JIT"})
    void theSampleThatMeetsAnEventIsDiscardedForIt(String method, Taint cause) {
        Case subject = TestClasses.plan(Provoking.class).cases().stream()
                .filter(each -> each.definition().name().endsWith(method))
                .findFirst()
                .orElseThrow();
        List<SampleBatch> batches = new ArrayList<>();
        try (Workspace workspace = new Workspace();
                Fork fork = Launcher.of(Settings.DEFAULTS, workspace).launch(subject, true, Console.SILENT)) {
            fork.start(Jobs.of(subject, 0));
            for (int i = 0; i < 30; i++) {
                batches.add(SampleBatch.after(batches, fork.take(SampleRequest.single(1, SampleRequest.Round.SAME))));
            }
        }
        List<Sample> samples = SampleBatch.samplesOf(batches.subList(2, batches.size()));
        Sample provoked = batches.get(5).samples().get(0);
        SampleFilter filter = SampleFilter.anyCore(samples);
        assertThat(Taint.ids(filter.taints(provoked))).contains(cause.id());
        assertThat(filter.clean(samples)).isNotEmpty().doesNotContain(provoked);
        assertThat(ForkFigures.of(ForkSamples.from(2, batches, ForkSamples.Reading.CLEAN_MEAN), OperationScale.PLAIN)
                        .taints()
                        .discards()
                        .get(cause.id()))
                .isPositive();
    }

    @Test
    void aForkGetsOnlyTheWorkersClasses() throws IOException {
        assertThat(Workspace.workerClosure().keySet())
                .contains("dev/mark9/Blackhole", "dev/mark9/Blackhole$Store")
                .allMatch(name -> name.matches("dev/mark9/(internal/fork/worker/.*|Blackhole.*|Level)"));
    }

    @Test
    void theChannelAdmitsOnlyWhoeverKnowsTheSecret() throws Exception {
        PipedOutputStream invitation = new PipedOutputStream();
        DataInputStream read = new DataInputStream(new PipedInputStream(invitation));
        FutureTask<Object> parent = new FutureTask<>(() -> {
            try (Channel channel = new Channel.Invitation(invitation).accept(() -> true)) {
                return channel.receive(60_000).orElseThrow();
            }
        });
        new Thread(parent).start();
        int port = read.readInt();
        InetAddress address = InetAddress.getByAddress(read.readNBytes(read.readInt()));
        assertThat(address.isLoopbackAddress()).isTrue();
        try (Socket stranger = new Socket(address, port)) {
            stranger.getOutputStream().write(new byte[Worker.SECRET_BYTES]);
            assertThat(stranger.getInputStream().read()).isEqualTo(-1);
        }
        try (Socket worker = new Socket(address, port)) {
            worker.getOutputStream().write(read.readNBytes(Worker.SECRET_BYTES));
            MessageCodec.write(new DataOutputStream(worker.getOutputStream()), "hello");
            assertThat(parent.get()).isEqualTo("hello");
        }
    }

    @Test
    void theClassesThatAForkKeepsInterpretedExist() throws IOException {
        assertThat(Workspace.workerClosure().keySet())
                .containsAll(ForkCommand.INTERPRETED.stream()
                        .map(hint -> hint.className().replace('.', '/'))
                        .toList());
    }
}

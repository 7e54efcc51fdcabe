package dev.mark9.corpus.benchmarks;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.DescriptorProtos;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.binary.Base64;
import org.openjdk.jmh.annotations.*;

/** Objects to bytes and back. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class Serialisation {
    /** A mapper and a document. */
    @State(Scope.Thread)
    public static class Jackson {
        ObjectMapper mapper = new ObjectMapper();
        byte[] json;

        @Setup
        public void write() throws IOException {
            json = mapper.writeValueAsBytes(Data.orders(20));
        }
    }

    @State(Scope.Thread)
    public static class Kryos {
        Kryo kryo = new Kryo();
        Output output = new Output(1 << 16);

        @Setup
        public void allowAnyClass() {
            kryo.setRegistrationRequired(false);
        }
    }

    @State(Scope.Thread)
    public static class Message {
        byte[] bytes = DescriptorProtos.getDescriptor().toProto().toByteArray();
    }

    List<Map<String, Object>> orders = Data.orders(20);
    byte[] bytes = Data.bytes(200);

    @Benchmark
    public Object jacksonRead(Jackson jackson) throws IOException {
        return jackson.mapper.readValue(jackson.json, List.class);
    }

    @Benchmark
    public byte[] jacksonWrite(Jackson jackson) throws IOException {
        return jackson.mapper.writeValueAsBytes(orders);
    }

    @Benchmark
    public Object kryo(Kryos kryos) {
        kryos.output.reset();
        kryos.kryo.writeClassAndObject(kryos.output, orders);
        return kryos.kryo.readClassAndObject(new Input(kryos.output.getBuffer()));
    }

    @Benchmark
    public Object protobuf(Message message) throws IOException {
        return DescriptorProtos.FileDescriptorProto.parseFrom(message.bytes);
    }

    @Benchmark
    public byte[] base64() {
        return Base64.decodeBase64(Base64.encodeBase64(bytes));
    }
}

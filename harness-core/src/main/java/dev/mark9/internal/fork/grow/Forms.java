package dev.mark9.internal.fork.grow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayReader;
import java.io.FileInputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JDK's types whose objects a replay can make anew, and how. Bytes stand for the characters of ISO 8859-1. */
final class Forms {
    /** A text's form: how to read it, to make it, and to write that in Java, where %s stands for the text. */
    record Text(Function<Object, String> read, Function<String, Object> make, String source) {}

    private static final String BYTES = "(%s).getBytes(java.nio.charset.StandardCharsets.ISO_8859_1)";

    @SuppressWarnings("JdkObsolete") // projects take a StringBuffer
    static final Map<Class<?>, Text> TEXTS = Map.of(
            String.class, new Text(Object::toString, text -> text, "%s"),
            StringBuilder.class, new Text(Object::toString, StringBuilder::new, "new StringBuilder(%s)"),
            StringBuffer.class, new Text(Object::toString, StringBuffer::new, "new StringBuffer(%s)"),
            char[].class, new Text(chars -> new String((char[]) chars), String::toCharArray, "(%s).toCharArray()"),
            byte[].class, new Text(bytes -> latin((byte[]) bytes), Forms::bytes, BYTES),
            StringReader.class,
                    new Text(reader -> peek((StringReader) reader), StringReader::new, "new java.io.StringReader(%s)"),
            ByteArrayInputStream.class,
                    new Text(
                            stream -> peek((ByteArrayInputStream) stream),
                            text -> new ByteArrayInputStream(bytes(text)),
                            "new java.io.ByteArrayInputStream(" + BYTES + ")"),
            ByteBuffer.class,
                    new Text(
                            buffer -> ISO_8859_1
                                    .decode(((ByteBuffer) buffer).duplicate())
                                    .toString(),
                            text -> ByteBuffer.wrap(bytes(text)),
                            "java.nio.ByteBuffer.wrap(" + BYTES + ")"),
            StringWriter.class, new Text(writer -> "", text -> new StringWriter(), "new java.io.StringWriter()"),
            ByteArrayOutputStream.class,
                    new Text(stream -> "", text -> new ByteArrayOutputStream(), "new java.io.ByteArrayOutputStream()"));

    /** For each kind of container, the class that stands for the JDK's others. The first that fits is taken. */
    private static final List<Map.Entry<Class<?>, Class<?>>> CONTAINERS = List.of(
            Map.entry(LinkedList.class, LinkedList.class),
            Map.entry(List.class, ArrayList.class),
            Map.entry(SortedSet.class, TreeSet.class),
            Map.entry(Set.class, LinkedHashSet.class),
            Map.entry(SortedMap.class, TreeMap.class),
            Map.entry(Map.class, LinkedHashMap.class));

    /** Readers and streams that come to an end without waiting. */
    private static final Set<Class<?>> FINITE = Set.of(
            CharArrayReader.class,
            InputStreamReader.class,
            FileReader.class,
            BufferedReader.class,
            BufferedInputStream.class,
            FileInputStream.class);

    private static final int MOST_READ = 1 << 20;

    private Forms() {}

    /** The class of the text or the container that stands for an object; empty if it is neither. */
    static Optional<Class<?>> of(Object object) {
        Class<?> type = object instanceof ByteBuffer ? ByteBuffer.class : object.getClass();
        if (TEXTS.containsKey(type) || type.isArray()) {
            return Optional.of(type);
        }
        return CONTAINERS.stream()
                .filter(each -> type.getClassLoader() == null && each.getKey().isInstance(object))
                .<Class<?>>map(Map.Entry::getValue)
                .findFirst();
    }

    /** A reader or a stream in a form that can be read twice, where a parameter of this type takes that. Anything else stays as it is. */
    static @Nullable Object rereadable(@Nullable Object object, Class<?> parameter) throws IOException {
        if (object == null || !FINITE.contains(object.getClass())) {
            return object;
        }
        if (parameter == Reader.class) {
            return new StringReader(read((Reader) object));
        }
        return parameter == InputStream.class
                ? new ByteArrayInputStream(((InputStream) object).readNBytes(MOST_READ))
                : object;
    }

    /** The items of an array or a collection, or a map's keys and values in turn. */
    static List<@Nullable Object> items(Object container) {
        List<@Nullable Object> items = new ArrayList<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> Collections.addAll(items, key, value));
        } else if (container instanceof Collection<?> some) {
            items.addAll(some);
        } else {
            IntStream.range(0, Array.getLength(container)).forEach(i -> items.add(Array.get(container, i)));
        }
        return items;
    }

    @SuppressWarnings("unchecked") // they are new, and hold anything
    static Object container(Class<?> type, List<@Nullable Object> items) throws ReflectiveOperationException {
        Object made = type.isArray()
                ? Array.newInstance(type.getComponentType(), items.size())
                : type.getConstructor().newInstance();
        for (int i = 0; i < items.size(); i++) {
            if (made instanceof Map) {
                ((Map<@Nullable Object, @Nullable Object>) made).put(items.get(i), items.get(++i));
            } else if (made instanceof Collection) {
                ((Collection<@Nullable Object>) made).add(items.get(i));
            } else {
                Array.set(made, i, items.get(i));
            }
        }
        return made;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static String latin(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    private static String read(Reader reader) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next; text.length() < MOST_READ && (next = reader.read()) >= 0; ) {
            text.append((char) next);
        }
        return text.toString();
    }

    private static String peek(StringReader reader) {
        try {
            reader.mark(MOST_READ);
            String text = read(reader);
            reader.reset();
            return text;
        } catch (IOException e) {
            return ""; // it has been closed
        }
    }

    private static String peek(ByteArrayInputStream stream) {
        stream.mark(0);
        String text = latin(stream.readAllBytes());
        stream.reset();
        return text;
    }
}

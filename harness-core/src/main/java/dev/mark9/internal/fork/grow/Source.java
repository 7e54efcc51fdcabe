package dev.mark9.internal.fork.grow;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a shape in Java, as a function of n. That is its number of copies. */
public final class Source {
    /** A longer text is cut short where the input is only named. */
    private static final int BRIEF = 40;

    private final Script script;
    private final Shape shape;
    private final Class<?> test;
    private final List<String> lines = new ArrayList<>();
    private final Set<Integer> declared = new HashSet<>();

    /** Prepares that, for code that is to stand in a test's class. */
    public Source(Script script, Shape shape, Class<?> test) {
        this.script = script;
        this.shape = shape;
        this.test = test;
    }

    /** The call that takes the input, in a few words. */
    public String input() {
        if (shape.kind() == Shape.Kind.CALLS) {
            return "n "
                    + (shape.copies() == Shape.Copies.SAME
                            ? ""
                            : shape.copies().name().toLowerCase(Locale.ROOT) + " ") + "calls of "
                    + shape.calls().stream()
                            .filter(this::isRepeated)
                            .map(call -> name(script.calls.get(call).target()))
                            .collect(Collectors.joining(" and "));
        }
        Value.Input input = script.inputs.get(shape.from());
        Script.Call call = shape.calls().stream()
                .map(script.calls::get)
                .filter(each -> each.parts().anyMatch(input::equals))
                .findFirst()
                .orElseThrow();
        String grown = switch (shape.kind()) {
            case TEXT -> text(true);
            case ITEMS ->
                "n "
                        + (shape.copies() == Shape.Copies.SAME
                                ? ""
                                : shape.copies().name().toLowerCase(Locale.ROOT) + " ")
                        + (input.isMap() ? "entries" : "items");
            default -> "n";
        };
        return name(call.target())
                + call.values().stream()
                        .skip(call.hasReceiver() ? 1 : 0)
                        .map(value -> value.parts().anyMatch(input::equals) ? grown : "...")
                        .collect(Collectors.joining(", ", "(", ")"))
                        .replaceAll("(\\.\\.\\., )+\\.\\.\\.", "...");
    }

    private static String name(Executable target) {
        return target instanceof Method
                ? target.getName()
                : "new " + target.getDeclaringClass().getSimpleName();
    }

    private boolean isRepeated(int call) {
        return shape.kind() == Shape.Kind.CALLS && call >= shape.from() && call <= shape.to();
    }

    /** The statements that make the calls. The argument says whether one of those is known to reject its input. */
    public List<String> statements(boolean rejected) {
        addCalls();
        return !rejected
                ? lines
                : Stream.of(
                                Stream.of("try {"),
                                lines.stream().map(line -> "    " + line),
                                Stream.of(
                                        "} catch (Exception rejected) {",
                                        "    // Only the work until then matters.",
                                        "}"))
                        .flatMap(some -> some)
                        .toList();
    }

    private void addCalls() {
        for (int call : shape.calls()) {
            if (!isRepeated(call)) {
                lines.add(statement(call, true, false));
            } else if (call == shape.from()) {
                List<Integer> repeated =
                        shape.calls().stream().filter(this::isRepeated).toList();
                // What the loop makes may be needed after it.
                repeated.stream()
                        .filter(this::isUsed)
                        .forEach(each -> lines.add(type(resultOf(each)) + " v" + each + " = null;"));
                List<String> body = repeated.stream()
                        .map(each -> "    " + statement(each, false, true))
                        .toList();
                lines.add("for (int i = 0; i < n; i++) {");
                lines.addAll(body);
                Replay.nested(script, shape)
                        .ifPresent(first -> lines.add("    v" + first.call() + " = (" + type(resultOf(first.call()))
                                + ") v" + shape.to() + ";"));
                lines.add("}");
            }
        }
    }

    private boolean isUsed(int call) {
        return (call == shape.to()
                        && shape.kind() == Shape.Kind.CALLS
                        && Replay.nested(script, shape).isPresent())
                || shape.calls().stream()
                        .flatMap(each -> script.calls.get(each).parts())
                        .anyMatch(new Value.Made(call)::equals);
    }

    private Class<?> resultOf(int call) {
        Executable target = script.calls.get(call).target();
        return target instanceof Method method ? method.getReturnType() : target.getDeclaringClass();
    }

    private String statement(int place, boolean declares, boolean copies) {
        Script.Call call = script.calls.get(place);
        Executable target = call.target();
        int first = call.hasReceiver() ? 1 : 0;
        boolean numbers =
                call.parts().noneMatch(value -> value instanceof Value.Input input && input.type() == String.class);
        String arguments = IntStream.range(first, call.values().size())
                .mapToObj(i ->
                        as(target.getParameterTypes()[i - first], call.values().get(i), copies, numbers))
                .collect(Collectors.joining(", ", "(", ")"));
        String receiver = call.hasReceiver()
                ? as(target.getDeclaringClass(), call.values().get(0), false, false)
                : type(target.getDeclaringClass());
        return (isUsed(place) ? (declares ? type(resultOf(place)) + " " : "") + "v" + place + " = " : "")
                + (target instanceof Method
                        ? (receiver.startsWith("(") ? "(" + receiver + ")" : receiver) + "." + target.getName()
                        : "new " + receiver)
                + arguments + ";";
    }

    /** A value, with a cast if its own type would not do or would leave the overload open. */
    private String as(Class<?> wanted, Value value, boolean copy, boolean numbers) {
        boolean casts = (value instanceof Value.Made made && !wanted.isAssignableFrom(resultOf(made.call())))
                || value.equals(new Value.Constant(null));
        return (casts ? "(" + type(wanted) + ") " : "") + expression(value, copy, numbers);
    }

    private String expression(Value value, boolean copy, boolean numbers) {
        if (value instanceof Value.Made made) {
            return "v" + made.call();
        } else if (value instanceof Value.Constant constant) {
            return constant(constant.object());
        } else if (value instanceof Value.Length length) {
            return !grows(length.of())
                    ? "" + length.of().length()
                    : shape.kind() == Shape.Kind.TEXT ? "(" + text(false) + ").length()" : "n";
        }
        Value.Input input = (Value.Input) value;
        if (input.kind() == Shape.Kind.NUMBER) {
            return (grows(input)
                            ? (input.type() == Long.class ? "(long) n" : "n")
                            : input.text() + (input.type() == Long.class ? "L" : ""))
                    + (copy && numbers && shape.copies() == Shape.Copies.DISTINCT ? " + i" : "");
        } else if (input.type() == String.class) {
            return grows(input) ? text(false) : copy ? copy(input.text(), false) : literal(input.text(), false);
        } else if (declared.add(input.place())) {
            declare(input, "in" + input.place());
        }
        return "in" + input.place();
    }

    private boolean grows(Value.Input input) {
        return shape.kind() == input.kind() && shape.from() == input.place();
    }

    private void declare(Value.Input input, String name) {
        Forms.Text form = Forms.TEXTS.get(input.type());
        if (form != null) {
            lines.add("var " + name + " = "
                    + form.source().replace("%s", grows(input) ? text(false) : literal(input.text(), false)) + ";");
            return;
        }
        boolean nested = grows(input) && shape.copies() == Shape.Copies.NESTED;
        boolean more = grows(input) && !nested;
        int each = input.isMap() ? 2 : 1;
        List<String> items = IntStream.range(0, input.items().size() / each)
                .mapToObj(i -> expression(input.items().get(i * each), more, true)
                        + (input.isMap() ? ", " + expression(input.items().get(2 * i + 1), false, false) : ""))
                .toList();
        String type = type(input.type());
        UnaryOperator<String> empty = length ->
                "new " + (input.type().isArray() ? type.replaceFirst("\\[]", "[" + length + "]") : type + "()");
        BinaryOperator<String> add = (index, item) -> name
                + (input.type().isArray()
                        ? "[" + index + "] = " + item + ";"
                        : (input.isMap() ? ".put(" : ".add(") + item + ");");
        lines.add("var " + name + " = " + empty.apply(more ? "n" : "" + items.size()) + ";");
        for (int i = 0; i < items.size(); i++) {
            lines.add(
                    more
                            ? "for (int i = " + i + "; i < n; i += " + items.size() + ") "
                                    + add.apply("i", items.get(i))
                            : add.apply("" + i, items.get(i)));
        }
        if (nested) {
            lines.add("for (int i = 1; i < n; i++) { var inner = " + name + "; " + name + " = " + empty.apply("1")
                    + "; "
                    + add.apply(
                            "0", (input.isMap() ? expression(input.items().get(0), false, false) + ", " : "") + "inner")
                    + " }");
        }
    }

    private String text(boolean brief) {
        return IntStream.range(0, Shape.PARTS)
                .filter(part -> !shape.parts().get(part).isEmpty())
                .mapToObj(part -> {
                    String text = shape.parts().get(part);
                    return part % 2 == 0
                            ? literal(text, brief)
                            : shape.copies() == Shape.Copies.SAME
                                    ? literal(text, brief) + ".repeat(n)"
                                    : brief
                                            ? "(" + copy(text, true) + " for each i < n)"
                                            : "java.util.stream.IntStream.range(0, n).mapToObj(i -> "
                                                    + copy(text, false)
                                                    + ").collect(java.util.stream.Collectors.joining())";
                })
                .collect(Collectors.joining(" + "));
    }

    /** The copy of a text whose index is i. */
    private String copy(String text, boolean brief) {
        String[] halves = Shape.halves(text);
        return text.isEmpty()
                ? "\"\""
                : switch (shape.copies()) {
                    case SAME, NESTED -> literal(text, brief);
                    case DISTINCT ->
                        literal(halves[0], brief)
                                + (brief ? " + i" : " + (" + Shape.FIRST_NUMBER + " + i)")
                                + (halves[1].isEmpty() ? "" : " + " + literal(halves[1], brief));
                    case LONGER -> literal(text.substring(0, 1), brief) + ".repeat(i) + " + literal(text, brief);
                };
    }

    static String literal(String text, boolean brief) {
        return text.chars()
                .limit(brief ? BRIEF : Long.MAX_VALUE)
                .mapToObj(unit -> switch (unit) {
                    case '"', '\\' -> "\\" + (char) unit;
                    case '\n' -> "\\n";
                    case '\r' -> "\\r";
                    case '\t' -> "\\t";
                    default ->
                        unit < ' ' || unit > '~'
                                ? String.format(Locale.ROOT, "\\u%04x", unit)
                                : String.valueOf((char) unit);
                })
                .collect(Collectors.joining("", "\"", brief && text.length() > BRIEF ? "...\"" : "\""));
    }

    /** An object by its literal, or by a static field that holds it. */
    private String constant(@Nullable Object object) {
        if (object instanceof String text) {
            return literal(text, false);
        } else if (object instanceof Character unit) {
            return "(char) " + (int) unit;
        } else if (object instanceof Class<?> type) {
            return type(type) + ".class";
        } else if (object instanceof Enum<?> value) {
            return type(value.getDeclaringClass()) + "." + value.name();
        } else if (object instanceof Charset charset) {
            return "java.nio.charset.Charset.forName(\"" + charset.name() + "\")";
        } else if (object == null || object instanceof Boolean || object instanceof Double) {
            return String.valueOf(object);
        } else if (object instanceof Byte || object instanceof Short || object instanceof Float) {
            return "(" + object.getClass().getSimpleName().toLowerCase(Locale.ROOT) + ") " + object;
        }
        return Stream.of(test, object.getClass())
                .flatMap(type -> Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass))
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> Modifier.isStatic(field.getModifiers()) && holds(field, object))
                .findFirst()
                .map(field ->
                        (field.getDeclaringClass().isAssignableFrom(test) ? "" : type(field.getDeclaringClass()) + ".")
                                + field.getName())
                .orElse("/* the test's own " + object.getClass().getName().replaceFirst("\\$\\$Lambda.*", "'s lambda")
                        + " */");
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean holds(Field field, Object object) {
        try {
            return field.trySetAccessible() && field.get(null) == object;
        } catch (IllegalAccessException | LinkageError e) {
            return false;
        }
    }

    private String type(Class<?> type) {
        String name = Objects.requireNonNullElse(type.getCanonicalName(), "Object");
        String own = type.getPackageName();
        return (own.equals("java.lang") || own.equals(test.getPackageName())) && name.startsWith(own + ".")
                ? name.substring(own.length() + 1)
                : name;
    }
}

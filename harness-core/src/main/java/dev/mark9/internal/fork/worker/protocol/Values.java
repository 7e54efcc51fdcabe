package dev.mark9.internal.fork.worker.protocol;

/** Turns a parameter's text into a value. The parent checks values with the same code that the worker sets them with. */
public final class Values {
    private Values() {}

    /**
     * Converts text to a primitive, wrapper, string or enum.
     *
     * @throws IllegalArgumentException if the text is not a value of that type
     */
    public static Object convert(Class<?> type, String text) {
        if (!type.isEnum()) {
            return convert(type.getName(), text);
        }
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(text)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(text + " is not a constant of " + type.getName());
    }

    /** As {@link #convert(Class, String)}, for a type other than an enum, given by name. */
    public static Object convert(String type, String text) {
        return switch (type) {
            case "java.lang.String" -> text;
            case "boolean", "java.lang.Boolean" -> {
                if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
                    throw new IllegalArgumentException(text + " is neither true nor false");
                }
                yield Boolean.valueOf(text);
            }
            case "char", "java.lang.Character" -> {
                if (text.length() != 1) {
                    throw new IllegalArgumentException(text + " is not one character");
                }
                yield text.charAt(0);
            }
            case "byte", "java.lang.Byte" -> Byte.valueOf(digits(text));
            case "short", "java.lang.Short" -> Short.valueOf(digits(text));
            case "int", "java.lang.Integer" -> Integer.valueOf(digits(text));
            case "long", "java.lang.Long" -> Long.valueOf(digits(text));
            case "float", "java.lang.Float" -> Float.valueOf(digits(text));
            case "double", "java.lang.Double" -> Double.valueOf(digits(text));
            default -> throw new IllegalArgumentException(type + " cannot be a parameter");
        };
    }

    private static String digits(String text) {
        return text.strip().replace("_", "");
    }
}

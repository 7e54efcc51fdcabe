package dev.mark9.internal.measure.profile;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of HotSpot's log, which has one XML tag a line but is not always well formed as a whole. */
record LogLine(String tag, Map<String, String> attributes) {
    private static final Pattern TAG = Pattern.compile("<(/?\\w+)");
    private static final Pattern ATTRIBUTE = Pattern.compile("(\\w+)='([^']*)'");

    static LogLine parse(String line) {
        Matcher tag = TAG.matcher(line);
        if (!tag.lookingAt()) {
            return new LogLine("", Map.of());
        }
        Map<String, String> attributes = new HashMap<>();
        ATTRIBUTE.matcher(line).results().forEach(match -> attributes.put(match.group(1), unescape(match.group(2))));
        return new LogLine(tag.group(1), attributes);
    }

    static String unescape(String text) {
        return text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&apos;", "'")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }

    String get(String name) {
        return attributes.getOrDefault(name, "");
    }
}

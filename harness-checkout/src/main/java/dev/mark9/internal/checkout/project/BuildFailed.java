package dev.mark9.internal.checkout.project;

import java.util.regex.Pattern;

/** A copy of the project did not build. */
public final class BuildFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message ends with the last of the build's output. */
    BuildFailed(String message) {
        super(message);
    }

    /** A line on what mends a failure that is common in other people's projects; empty for any other. */
    String remedy() {
        String output = String.valueOf(getMessage());
        if (Pattern.compile(
                        "option [\\d.]+ is no longer supported|Unsupported class file major|invalid (source|target) release|release version \\d+ not")
                .matcher(output)
                .find()) {
            return "\nThe build needs another JDK. Set JAVA_HOME to that. If it is older than Java 17, set MARK9_JAVA_HOME to a newer one.";
        }
        return Pattern.compile("Could not resolve (all )?(dependencies|files)")
                        .matcher(output)
                        .find()
                ? "\nIf a script of the project installs that dependency, run it once, or build with --build-command."
                : "";
    }
}

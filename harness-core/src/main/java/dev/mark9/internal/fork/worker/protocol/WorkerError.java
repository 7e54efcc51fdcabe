package dev.mark9.internal.fork.worker.protocol;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.reflect.InvocationTargetException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A worker's report that user code threw.
 *
 * @param summary where it happened and what was thrown, on one line
 * @param trace the stack trace, without the harness's frames
 */
public record WorkerError(String summary, String trace) {
    /** What a summary ends with if a class was not found. */
    public static final String ADD_LIBRARY = "; add its library to the class path (--cp)";

    private static final int MAX_FRAMES = 40;
    private static final int MAX_CAUSES = 8;
    private static final int MAX_MESSAGE = 2000;

    /** Describes what the given activity threw. */
    public static WorkerError of(String activity, Throwable thrown) {
        Throwable top = thrown;
        while ((top instanceof InvocationTargetException || top instanceof ExceptionInInitializerError)
                && top.getCause() != null) {
            top = top.getCause();
        }
        StringBuilder trace = new StringBuilder();
        Throwable cause = top;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            trace.append(depth == 0 ? "" : "Caused by: ")
                    .append(describe(cause))
                    .append('\n');
            appendFrames(trace, cause.getStackTrace());
        }
        return new WorkerError(
                activity + " threw " + describe(top).lines().findFirst().orElse("")
                        + (top instanceof NoClassDefFoundError && top.getCause() instanceof ClassNotFoundException
                                ? ADD_LIBRARY
                                : missingFlag(trace)),
                trace.toString());
    }

    /** The remedy for code that uses a package which its module keeps to itself; empty for any other failure. */
    private static String missingFlag(CharSequence trace) {
        Matcher refusal = Pattern.compile("module (\\S+) does not \"?(export|open)s? ([\\w.]+)\"? to unnamed module")
                .matcher(trace);
        return refusal.find()
                ? "; give --jvm-arg=--add-" + refusal.group(2) + "s=" + refusal.group(1) + "/" + refusal.group(3)
                        + "=ALL-UNNAMED"
                : "";
    }

    /** The stacks of the threads that could be holding a benchmark up, with the locks they wait for. */
    public static String threadDump() {
        StringBuilder dump = new StringBuilder();
        for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
            StackTraceElement[] frames = thread.getStackTrace();
            if (frames.length == 0
                    || thread.getThreadId() == HarnessThreads.listenerId()
                    || Set.of("Reference Handler", "Finalizer", "Common-Cleaner")
                            .contains(thread.getThreadName())) {
                continue;
            }
            dump.append('"').append(thread.getThreadName()).append("\" ").append(thread.getThreadState());
            if (thread.getLockOwnerName() != null) {
                dump.append(" on " + thread.getLockName() + " held by \"" + thread.getLockOwnerName() + '"');
            }
            appendFrames(dump.append('\n'), frames);
        }
        return dump.toString();
    }

    private static String describe(Throwable thrown) {
        // The address would make the same failure look different in each fork.
        String text = thrown.toString().replaceAll("(?<=unnamed module) @\\w+", "");
        return text.length() > MAX_MESSAGE ? text.substring(0, MAX_MESSAGE) + "..." : text;
    }

    private static void appendFrames(StringBuilder trace, StackTraceElement[] frames) {
        int end = 0;
        while (end < frames.length && !isHarness(frames[end].getClassName())) {
            end++;
        }
        while (end > 0
                && frames[end - 1].getClassName().matches("(jdk\\.internal|java\\.lang)\\.(reflect|invoke)\\..*")) {
            end--;
        }
        for (int i = 0; i < Math.min(end, MAX_FRAMES); i++) {
            trace.append("\tat ").append(frames[i]).append('\n');
        }
        if (end > MAX_FRAMES) {
            trace.append("\t... ").append(end - MAX_FRAMES).append(" more\n");
        }
    }

    private static boolean isHarness(String className) {
        return className.startsWith(WorkerError.class.getPackageName().replace("protocol", ""))
                || className.contains("$Mark9Loop");
    }
}

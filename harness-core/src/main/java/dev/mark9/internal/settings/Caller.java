package dev.mark9.internal.settings;

import java.util.regex.Pattern;

/** What a command was given through, which decides how a hint must spell an option. */
public enum Caller {
    CLI,
    MAVEN;

    private static final Pattern FLAG = Pattern.compile("(?<![\\w=/-])--[a-z]+(-[a-z]+)*(?![\\w=])( (?=\\d+\\b))?");
    private static final Pattern COMMAND = Pattern.compile("'mark9 (list|compare|run)'");

    /** A sentence of Mark9's own, which names options and commands as the command line does, in this caller's terms. */
    public String respell(String hint) {
        if (this == CLI) {
            return hint;
        }
        String flags = FLAG.matcher(
                        hint.replace(" with -p", " with --param").replace(" give -p ", " give -Dmark9.param="))
                .replaceAll(match -> Options.all().stream()
                        .filter(option -> option.flag().equals(match.group().strip()))
                        .map(option ->
                                option.equals(Options.BASE) ? "-Dmark9.baseline" : "-Dmark9." + option.camelName())
                        .map(name -> name + (match.group(2) == null ? "" : "="))
                        .findFirst()
                        .orElse(match.group()));
        return COMMAND.matcher(flags).replaceAll("'mvn mark9:$1'");
    }
}

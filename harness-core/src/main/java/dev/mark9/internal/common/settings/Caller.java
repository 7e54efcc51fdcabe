package dev.mark9.internal.common.settings;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a command was given through, which decides how a hint must spell an option. */
public enum Caller {
    CLI,
    MAVEN,
    GRADLE;

    private static final Pattern FLAG = Pattern.compile("(?<![\\w=/-])--[a-z]+(-[a-z]+)*(?![\\w=])( (?=\\d+\\b))?");
    private static final Pattern COMMAND = Pattern.compile("'mark9 (list|compare|run|check)'");

    /** A sentence of Mark9's own, which names options and commands as the command line does, in this caller's terms. */
    public String respell(String hint) {
        if (this == CLI) {
            return hint;
        }
        String flags = FLAG.matcher(hint.replace(" with -p", " with --param")
                        .replace(" give -p ", this == MAVEN ? " give -Dmark9.param=" : " give --param "))
                .replaceAll(match -> Options.all().stream()
                        .filter(option -> option.flag().equals(match.group().strip()))
                        .map(option -> spell(option) + (match.group(2) == null ? "" : this == MAVEN ? "=" : " "))
                        .findFirst()
                        .orElse(match.group()));
        return COMMAND.matcher(flags)
                .replaceAll(match -> this == MAVEN
                        ? "'mvn mark9:$1'"
                        : "'gradle mark9" + match.group(1).substring(0, 1).toUpperCase(Locale.ROOT)
                                + match.group(1).substring(1) + "'");
    }

    private String spell(Option<?> option) {
        boolean base = option.equals(Options.BASE);
        if (this == MAVEN) {
            return "-Dmark9." + (base ? "baseline" : option.camelName());
        }
        return base ? "--baseline" : option.equals(Options.PROFILE) ? "--prof" : option.flag();
    }
}

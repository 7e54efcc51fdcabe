package dev.mark9.internal.measure.profile;

import dev.mark9.internal.measure.launch.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes machine code with the objdump of GNU binutils. */
record Objdump(Workspace workspace) implements Disassembly.Decoder {
    private static final Pattern INSTRUCTION = Pattern.compile("\\s*([0-9a-f]{1,16}):\\s+(\\S.*)");

    @Override
    public NavigableMap<Long, String> decode(long start, byte[] code) throws IOException {
        String arch = System.getProperty("os.arch");
        Path file = Files.write(workspace.newFile(".bin"), code);
        NavigableMap<Long, String> instructions = new TreeMap<>();
        Process objdump;
        try {
            objdump = new ProcessBuilder(
                            "objdump",
                            "-D",
                            "-b",
                            "binary",
                            "-m",
                            arch.matches("amd64|x86_64") ? "i386:x86-64" : arch,
                            "--no-show-raw-insn",
                            "--adjust-vma=0x" + Long.toHexString(start),
                            file.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException absent) {
            return instructions;
        }
        try (BufferedReader output = objdump.inputReader(StandardCharsets.UTF_8)) {
            output.lines()
                    .map(INSTRUCTION::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> instructions.put(
                            Long.parseUnsignedLong(line.group(1), 16),
                            line.group(2).replaceFirst("\\s+# .*", "").strip()));
        }
        return instructions;
    }
}

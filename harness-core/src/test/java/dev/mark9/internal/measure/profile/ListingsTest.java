package dev.mark9.internal.measure.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ListingsTest {
    private static final List<String> HEX = """
            Compiled method (c2)      90   12       4       a.B$Mark9Loop0::run (370 bytes)
            [MachCode]
              0x0000000000001000: 4889 e590 | 90\s
              0x0000000000001005: ; - a.B::work@3 (line 7)
                                  ; - a.B$Mark9Loop0::run@350
              0x0000000000001005: c3
            [Exception Handler]
              0x0000000000001010: ffff
            Compiled method (c2)      95   13 %     4       a.B$Mark9Loop0::run @ 340 (370 bytes)
            [MachCode]
              0x0000000000002000: eeee
            """.lines().toList();

    @Test
    void bytesAreDecodedAndTheStopgapIsPassedOver() throws IOException {
        String listing = Disassembly.read(
                HEX, (start, code) -> new TreeMap<>(Map.of(start, HexFormat.of().formatHex(code), start + 5, "ret")));
        assertThat(listing).contains("1000  4889e59090c3\n").containsPattern("1005  ret +; B::work \\(line 7\\)");
    }

    @Test
    void aMissingDecoderGetsOneLine() throws IOException {
        assertThat(Disassembly.read(HEX, (start, code) -> new TreeMap<>()))
                .hasLineCount(1)
                .contains("install binutils");
    }

    @Test
    void theInstructionsOfHsdisAreTakenAsTheyAre() throws IOException {
        List<String> log = List.of(
                "Compiled method (c2) 90 12 4 a.B::work (8 bytes)",
                "[Disassembly]",
                "  0x0000000000001000:   add  $0x0001,%eax  ;*iadd",
                " ; - a.B::work@3 (line 7)");
        assertThat(Disassembly.read(log, (start, code) -> new TreeMap<>()))
                .containsPattern("1000  add \\$0x1,%eax +; B::work");
    }
}

package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A result as JUnit's XML, which most CI systems show. Each case is a test, and one more stands for the verdict of a comparison. */
final class JUnitFormat {
    /**
     * One test.
     *
     * @param element {@code failure}, {@code error} or {@code skipped}; empty if it has passed
     */
    private record Test(String className, String name, String element, String message, String output) {
        Test(CaseId id, String element, String message, String output) {
            this(
                    Labels.owner(id.benchmark()),
                    Labels.of(Labels.method(id.benchmark()), id.params(), id.variant()),
                    element,
                    message,
                    output);
        }
    }

    private JUnitFormat() {}

    static void write(RunData run, Writer out) throws IOException {
        List<Test> tests = tests(run);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "Mark9");
            xml.writeAttribute("tests", Integer.toString(tests.size()));
            for (String element : List.of("failure", "error", "skipped")) {
                xml.writeAttribute(
                        element.equals("skipped") ? element : element + "s",
                        Long.toString(tests.stream()
                                .filter(test -> test.element.equals(element))
                                .count()));
            }
            for (Test test : tests) {
                write(test, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.flush();
            out.write("\n");
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static void write(Test test, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(test.className));
        xml.writeAttribute("name", legal(test.name));
        if (!test.element.isEmpty()) {
            xml.writeEmptyElement(test.element);
            xml.writeAttribute("message", legal(test.message));
        }
        if (!test.output.isEmpty()) {
            xml.writeStartElement("system-out");
            xml.writeCharacters(legal(test.output));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no way to write most control characters. */
    private static String legal(String text) {
        return text.lines()
                .map(Labels::visible)
                .collect(Collectors.joining("\n"))
                .replaceAll("[\\x{FFFE}\\x{FFFF}\\p{Cs}]", "?");
    }

    private static List<Test> tests(RunData run) {
        Ruling ruling = new Ruling(run, run.gateSettings());
        Thresholds thresholds = new Thresholds(run.gateSettings());
        Outcome outcome = ruling.outcome();
        boolean sides = Layout.of(run).hasSides();
        List<Test> tests = new ArrayList<>();
        for (CaseData result : run.results()) {
            Failure failure = result.failure();
            if (failure != null) {
                tests.add(new Test(
                        result.id(),
                        outcome.status() == Outcome.FAILED ? "error" : "skipped",
                        failure.cause(),
                        failure.toString()));
            } else if (!sides) {
                tests.add(new Test(
                        result.id(),
                        "",
                        "",
                        run.isTimed()
                                ? result.headline()
                                : WorkTables.count(result.work().orElseThrow().bytecodes()) + " bytecodes"));
            }
        }
        for (ComparisonData each : sides ? CompareTable.ordered(run) : List.<ComparisonData>of()) {
            List<String> reasons = ruling.regressionsOf(each.id());
            String figure = each.untimedWork()
                    .map(work -> WorkTables.ratio(work) + " bytecodes")
                    .orElseGet(() -> Wording.ratio(each.ratio()));
            tests.add(
                    each.isUnchanged()
                            ? new Test(each.id().on(""), "skipped", "It runs no code that differs.", "")
                            : new Test(
                                    each.id().on(""),
                                    reasons.isEmpty() ? "" : "failure",
                                    String.join("; ", reasons),
                                    Stream.concat(
                                                    Stream.of(Headline.word(each, thresholds) + ": " + figure),
                                                    Causes.of(each).stream())
                                            .collect(Collectors.joining("\n"))));
        }
        if (sides || outcome.status() != Outcome.DONE) {
            tests.add(new Test(
                    "Mark9",
                    "verdict",
                    outcome.status() == Outcome.DONE
                            ? ""
                            : outcome.status() == Outcome.REGRESSION ? "failure" : "error",
                    String.join("; ", outcome.reasons()),
                    Layout.of(run).headline(run)));
        }
        return tests;
    }
}

package kafkalab.support.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.support.picture.Chart;

/**
 * One experiment on the page.
 *
 * @param name what a heading such as "first-record: What is in a record?" starts with, or empty
 */
record Section(int number, String name, String heading, List<Line> lines, List<Chart> charts) {
    private static final Pattern NAMED = Pattern.compile("([\\w-]+): (.+)");

    record Line(String text, boolean answer) {
        /** A sentence may wrap on a narrow screen. A table or a picture, which has runs of spaces, may not. */
        boolean wraps() {
            return !text.contains("  ");
        }
    }

    static Section of(int number, String heading, List<String> lines, List<History> histories) {
        List<Chart> charts = histories.stream()
                .flatMap(history -> Chart.of(history).stream())
                .toList();
        Matcher named = NAMED.matcher(heading);
        return named.matches()
                ? new Section(number, named.group(1), named.group(2), marked(lines), charts)
                : new Section(number, "", heading, marked(lines), charts);
    }

    /** An answer runs from its arrow over the lines that are indented under it. They are joined, to wrap anew. */
    private static List<Line> marked(List<String> lines) {
        String under = " ".repeat(Narrator.ANSWER_MARK.length());
        List<Line> marked = new ArrayList<>();
        for (String line :
                String.join("\n", lines).stripTrailing().stripIndent().lines().toList()) {
            int last = marked.size() - 1;
            if (last >= 0 && marked.get(last).answer() && line.startsWith(under)) {
                marked.set(last, new Line(marked.get(last).text() + " " + line.strip(), true));
            } else {
                marked.add(new Line(line, line.startsWith(Narrator.ANSWER_MARK)));
            }
        }
        return marked;
    }

    boolean hasLines() {
        return !lines.isEmpty();
    }

    boolean hasCharts() {
        return !charts.isEmpty();
    }

    String shortName() {
        return name.isEmpty() ? heading : name;
    }
}

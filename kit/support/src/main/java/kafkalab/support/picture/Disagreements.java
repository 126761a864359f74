package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Ranges;
import kafkalab.support.history.Verdict;
import kafkalab.support.picture.Timeline.Span;

/**
 * Finds where the report's charts would contradict what an experiment printed, or show what cannot have happened. The
 * usual cause is a history that was not told of something, such as a dead letter or a consumer's end.
 */
public final class Disagreements {
    private static final Pattern TIME_AXIS = Pattern.compile("(?m)^ +0 {20,}([\\d,]+ ms)$");
    private static final Pattern CLEAN_VERDICT = Pattern.compile(
            "Checker: (\\d+ records processed, none lost, (none repeated|\\d+ repeated after a handover))");

    private final List<String> found = new ArrayList<>();
    private final String laidOut;
    private final String words;

    private Disagreements(List<String> printed) {
        laidOut = String.join("\n", printed);
        words = laidOut.replaceAll("\\s+", " ");
    }

    /** A sentence for each. Call it when the experiment has ended, with all its histories. */
    public static List<String> between(List<String> printed, List<History> histories) {
        Disagreements all = new Disagreements(printed);
        List<String> lengths = new ArrayList<>();
        List<String> verdicts = new ArrayList<>();
        for (History history : histories) {
            Timeline timeline = new Timeline(history.events());
            Verdict verdict = history.check();
            lengths.add(Lanes.length(timeline));
            verdicts.add(verdict.toString());
            if (!timeline.events.isEmpty()) {
                all.checkFindings(history.title(), verdict);
                all.checkOwners(history.title(), timeline);
            }
        }
        all.checkThatAChartHas("length", TIME_AXIS.matcher(all.laidOut), lengths);
        all.checkThatAChartHas("verdict", CLEAN_VERDICT.matcher(all.words), verdicts);
        return all.found;
    }

    private void checkThatAChartHas(String what, Matcher printed, List<String> drawn) {
        printed.results()
                .map(match -> match.group(1))
                .filter(value -> !drawn.contains(value))
                .forEach(value -> found.add("The text has the " + what + " " + value + ", and the charts " + drawn));
    }

    /** What a chart marks as gone wrong, the text must tell too: in the checker's words, or with the same numbers. */
    private void checkFindings(String title, Verdict verdict) {
        // Any consumer that stops early leaves records unprocessed, and the chart does not mark them.
        for (Problem problem : verdict.ignoring(Problem.Kind.UNPROCESSED).problems()) {
            List<Long> offsets = verdict.offsets(problem.kind());
            boolean told = words.contains(problem.toString())
                    || (problem.kind() == Problem.Kind.LOST
                            && (tells("lost", Ranges.of(offsets)) || tells("lost", offsets.size())));
            if (!told) {
                found.add(title + ": only the chart says that " + problem);
            }
        }
        if (verdict.replays() > 0 && verdict.isClean() && !tells("repeated|twice|again", verdict.replays())) {
            found.add(title + ": only the chart says that " + verdict.replays() + " records were repeated");
        }
    }

    /** Whether the figure stands within a few words of one of these, or in a table's column under it. */
    private boolean tells(String anyOf, Object figure) {
        String number = "(?<![\\d-])" + Pattern.quote(figure.toString()) + "(?![\\d-])";
        String word = "(?i:" + anyOf + ")";
        String gap = "(?:(?!--)[^.]){0,40}"; // It crosses neither a sentence's end nor a table's rule.
        String either = word + gap + number + "|" + number + gap + word;
        return Pattern.compile(either).matcher(words).find()
                || columnsUnder(anyOf).contains(figure.toString());
    }

    private List<String> columnsUnder(String anyOf) {
        List<String> cells = new ArrayList<>();
        Matcher heading = Pattern.compile("(?m)^(.* {2})(?:" + anyOf + ")\\b.*\n[ -]+\n((?:.+\n?)*)")
                .matcher(laidOut);
        while (heading.find()) {
            int column = heading.group(1).length();
            heading.group(2)
                    .lines()
                    .filter(row -> row.length() > column)
                    .forEach(row -> cells.add(row.substring(column).split(" {2}", 2)[0]));
        }
        return cells;
    }

    private void checkOwners(String title, Timeline timeline) {
        timeline.ownership.forEach((partition, bands) -> {
            for (int i = 1; i < bands.size(); i++) {
                Span earlier = bands.get(i - 1);
                Event next = bands.get(i).open();
                // Only a member that was thrown out, or died, can still think that it owns a partition that has moved.
                if (covers(earlier, next) && !earlier.endedBy(Kind.EVICTED) && !earlier.endedBy(Kind.CRASHED)) {
                    found.add(title + ": " + earlier.open().member() + " and " + next.member() + " own "
                            + timeline.label(partition) + " at once");
                }
            }
        });
        timeline.allWork().stream()
                .map(Span::open)
                .filter(start -> !timeline.ownership.isEmpty() && !hasOwned(timeline, start))
                .map(start -> title + ": " + start.member() + " works on " + timeline.label(start.partition())
                        + " with no band")
                .distinct()
                .forEach(found::add);
    }

    private static boolean covers(Span band, Event event) {
        return band.close() == null || band.close().nanos() - event.nanos() > 0;
    }

    /** The band may have ended since: a broken loop's workers go on after a revoke, and the chart is to show it. */
    private static boolean hasOwned(Timeline timeline, Event start) {
        return timeline.ownership.getOrDefault(start.partition(), List.of()).stream()
                .map(Span::open)
                .anyMatch(
                        assigned -> assigned.member().equals(start.member()) && start.nanos() - assigned.nanos() >= 0);
    }
}

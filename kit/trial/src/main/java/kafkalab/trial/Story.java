package kafkalab.trial;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kafkalab.support.history.Event;
import kafkalab.support.history.Ranges;
import kafkalab.trial.stage.Ledger.Note;
import kafkalab.trial.stage.Stage;

/** Tells a scenario in a few lines: each thing that the lab did, and between them what the consumer did, summed up. */
final class Story {
    private static final int FIRST_LINES = 10;
    private static final int LAST_LINES = 14;

    private record Subject(Event.Kind kind, String member, int partition) {}

    private Story() {}

    static List<String> of(List<Note> notes, List<Event> events) {
        List<Note> steps = new ArrayList<>(notes);
        int from = 0;
        for (int next = 0; next <= notes.size(); next++) {
            int to = from;
            while (to < events.size()
                    && (next == notes.size()
                            || events.get(to).nanos() < notes.get(next).nanos())) {
                to++;
            }
            steps.addAll(summary(events.subList(from, to)));
            from = to;
        }
        steps.sort(Comparator.comparingLong(Note::nanos));
        List<String> lines = new ArrayList<>();
        for (Note step : steps) {
            double seconds = (double) (step.nanos() - steps.get(0).nanos()) / 1e9;
            lines.add(String.format(Locale.ROOT, "%5.1f s  %s", seconds, step.text()));
        }
        if (lines.size() > FIRST_LINES + LAST_LINES + 1) {
            List<String> middle = lines.subList(FIRST_LINES, lines.size() - LAST_LINES);
            int count = middle.size();
            middle.clear();
            middle.add("         (" + count + " more steps)");
        }
        return lines;
    }

    private static List<Note> summary(List<Event> events) {
        Map<Subject, List<Event>> alike = new LinkedHashMap<>();
        for (Event event : withoutAnsweredRequests(events)) {
            alike.computeIfAbsent(
                            new Subject(
                                    event.kind(),
                                    event.member(),
                                    event.partition().partition()),
                            unused -> new ArrayList<>())
                    .add(event);
        }
        List<Note> lines = new ArrayList<>();
        alike.forEach((subject, all) -> {
            String where = " of partition " + subject.partition();
            String which = offsets(all.stream().map(Event::offset).toList()) + where;
            long start = all.get(0).nanos();
            Event last = all.get(all.size() - 1);
            switch (subject.kind()) {
                case STARTED ->
                    lines.add(new Note(start, subject.member() + " sends " + which + ", and gets no answer yet"));
                case FAILED ->
                    lines.add(new Note(start, subject.member() + " is refused " + which + times(all.size())));
                case FINISHED -> {
                    String verb = subject.member().equals(Stage.DEAD_LETTERS) ? " gets " : " does ";
                    lines.add(new Note(start, subject.member() + verb + which));
                }
                case COMMITTED ->
                    lines.add(new Note(last.nanos(), "the commit" + where + " moves to " + last.offset()));
                default -> {}
            }
        });
        return lines;
    }

    private static List<Event> withoutAnsweredRequests(List<Event> events) {
        Set<List<Object>> answered = new HashSet<>();
        for (Event event : events) {
            if (event.kind() == Event.Kind.FINISHED || event.kind() == Event.Kind.FAILED) {
                answered.add(requestOf(event));
            }
        }
        return events.stream()
                .filter(event -> event.kind() != Event.Kind.STARTED || !answered.contains(requestOf(event)))
                .toList();
    }

    private static List<Object> requestOf(Event event) {
        return List.of(event.member(), event.partition(), event.offset());
    }

    private static String times(int count) {
        return count == 1 ? "" : ", " + count + " times in all";
    }

    /** "offset 7", or "offsets 7-9, 12". */
    static String offsets(Collection<Long> offsets) {
        return (Set.copyOf(offsets).size() == 1 ? "offset " : "offsets ") + Ranges.of(offsets);
    }
}

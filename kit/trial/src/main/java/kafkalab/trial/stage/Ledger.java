package kafkalab.trial.stage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.History;
import kafkalab.trial.stage.TrialRecord.Nature;
import org.apache.kafka.common.TopicPartition;

/** Which records there are and what became of each, with the history of it. Its monitor guards it. */
public final class Ledger {
    /** Digits fit a string, a number or a UUID, and no escaping changes them. Nine are unlikely to occur by chance. */
    static final int FIRST_ID = 846_213_001;

    /** A look-ahead, so that a run of digits is tried at every position: in a URL, %22 may stand before an id. */
    private static final Pattern ID = Pattern.compile("(?=(8\\d{8}))");

    /** Something that the lab did or saw, which is no event of a record. */
    public record Note(long nanos, String text) {}

    private final History history;
    private final Map<Integer, TrialRecord> records = new HashMap<>();
    private final Set<TrialRecord> undone = new LinkedHashSet<>();
    private final Set<TrialRecord> deadLetters = new LinkedHashSet<>();
    private final Set<TrialRecord> abortedButHandled = new LinkedHashSet<>();
    private final List<Note> notes = new ArrayList<>();
    private long done;

    Ledger(History history) {
        this.history = history;
    }

    /** Call it before the record is sent, since a quick consumer may ask for it before the send returns. */
    synchronized void written(TrialRecord record) {
        records.put(record.id(), record);
        if (record.nature() != Nature.ABORTED) {
            undone.add(record);
            add(Kind.PRODUCED, "producer", record);
        }
    }

    /** The records whose ids are in the text, in the order in which they were written. */
    synchronized List<TrialRecord> foundIn(String text) {
        return ID.matcher(text)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .distinct()
                .sorted()
                .map(records::get)
                .filter(Objects::nonNull)
                .toList();
    }

    synchronized void requested(String member, TrialRecord record) {
        add(Kind.STARTED, member, record);
    }

    synchronized void refused(String member, TrialRecord record) {
        add(Kind.FAILED, member, record);
    }

    synchronized void finished(String member, TrialRecord record) {
        add(Kind.FINISHED, member, record);
        if (undone.remove(record)) {
            done++;
        }
        if (record.nature() == Nature.ABORTED) {
            abortedButHandled.add(record);
        }
    }

    /** That finishes a bad record. A good one is still to be done. */
    synchronized void foundDeadLetter(TrialRecord record) {
        if (deadLetters.add(record) && record.nature() != Nature.GOOD) {
            finished(Stage.DEAD_LETTERS, record);
        }
    }

    synchronized void committed(TopicPartition partition, long next) {
        history.add(new Event(System.nanoTime(), Kind.COMMITTED, "the group", "", partition, next, null));
    }

    synchronized void killed(String member) {
        history.member(member).crashed();
    }

    public synchronized void note(String text) {
        notes.add(new Note(System.nanoTime(), text));
    }

    private void add(Kind kind, String member, TrialRecord record) {
        history.add(new Event(
                System.nanoTime(), kind, member, "requests", record.partition(), record.offset(), record.key()));
    }

    public synchronized boolean isDone(TrialRecord record) {
        return records.containsKey(record.id()) && !undone.contains(record);
    }

    synchronized long done() {
        return done;
    }

    public synchronized List<TrialRecord> undone() {
        return List.copyOf(undone);
    }

    public synchronized boolean isDeadLetter(TrialRecord record) {
        return deadLetters.contains(record);
    }

    public synchronized List<TrialRecord> abortedButHandled() {
        return List.copyOf(abortedButHandled);
    }

    public synchronized List<Note> notes() {
        return List.copyOf(notes);
    }

    public History history() {
        return history;
    }
}

package kafkalab.support.history;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What happened in a run, for the checker and the pictures. Any thread may record: {@link #lock} guards the events. */
public final class History {
    private final String title;
    private final Function<List<Event>, Verdict> checker;
    private final @Nullable PrintStream parent;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Event> events = new ArrayList<>();

    public History(String title) {
        this(title, HistoryChecker::check);
    }

    /** For a watcher who sees less than a consumer does, and so must ask less of {@link HistoryChecker}. */
    public History(String title, Function<List<Event>, Verdict> checker) {
        this(title, checker, null);
    }

    private History(String title, Function<List<Event>, Verdict> checker, @Nullable PrintStream parent) {
        this.title = title;
        this.checker = checker;
        this.parent = parent;
    }

    /**
     * For a child JVM: keeps nothing, and prints each event before the call that records it returns, so a kill loses
     * none. The parent passes the lines to {@link #accept}.
     */
    public static History printingTo(PrintStream parent) {
        return new History("child", HistoryChecker::check, parent);
    }

    public String title() {
        return title;
    }

    /** The recorder for one consumer and its workers. Short names, such as "A", make the best pictures. */
    public Recorder member(String name) {
        return new Recorder(this, name);
    }

    public void produced(RecordMetadata sent, @Nullable Object key) {
        record(Kind.PRODUCED, "producer", new TopicPartition(sent.topic(), sent.partition()), sent.offset(), key);
    }

    /** Takes a line from a child JVM, and returns whether it was an event. */
    public boolean accept(String line) {
        Optional<Event> event = EventLine.parse(line);
        event.ifPresent(this::add);
        return event.isPresent();
    }

    void record(Kind kind, String member, TopicPartition partition, long offset, @Nullable Object key) {
        String thread = Thread.currentThread().getName();
        add(new Event(System.nanoTime(), kind, member, thread, partition, offset, EventLine.keyText(key)));
    }

    public void add(Event event) {
        if (parent != null) {
            parent.println(EventLine.format(event));
            return;
        }
        lock.lock();
        try {
            events.add(event);
        } finally {
            lock.unlock();
        }
    }

    /** The events so far, in order of time. */
    public List<Event> events() {
        List<Event> copy;
        lock.lock();
        try {
            copy = new ArrayList<>(events);
        } finally {
            lock.unlock();
        }
        copy.sort(Comparator.comparingLong(Event::nanos));
        return copy;
    }

    public List<Event> events(Kind kind) {
        return events().stream().filter(event -> event.kind() == kind).toList();
    }

    /** How many different records have finished. It reads the whole history, so it suits small ones. */
    public long finishedRecords() {
        return events(Kind.FINISHED).stream()
                .map(event -> List.of(event.partition(), event.offset()))
                .distinct()
                .count();
    }

    /** The history as it is now, for a picture of this moment. */
    public History snapshot() {
        History copy = new History(title, checker);
        events().forEach(copy::add);
        return copy;
    }

    public Verdict check() {
        return checker.apply(events());
    }
}

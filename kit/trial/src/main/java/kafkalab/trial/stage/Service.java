package kafkalab.trial.stage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * The service downstream, which decides the answer to each request. Its monitor guards it, so the history has the
 * answers in the order in which they were given.
 */
public final class Service {
    private static final int OK = 200;
    private static final int UNPROCESSABLE = 422;
    private static final int UNAVAILABLE = 503;

    private record Request(String member, List<TrialRecord> records, IntConsumer answer) {}

    private final Ledger ledger;
    private final List<Request> held = new ArrayList<>();
    private Predicate<TrialRecord> toHold = record -> false;
    private boolean down;
    private int refusals;
    private long lastRequest = System.nanoTime();
    private String lastStranger = "";

    Service(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Takes the whole text of a request, and gives the status to {@code answer}, now or later. */
    synchronized void take(String member, String text, IntConsumer answer) {
        Request request = new Request(member, ledger.foundIn(text), answer);
        if (request.records().isEmpty()) {
            // Perhaps a health check, which is no sign of work.
            lastStranger = text;
        } else {
            lastRequest = System.nanoTime();
        }
        request.records().forEach(record -> ledger.requested(member, record));
        if (request.records().stream().anyMatch(toHold)) {
            held.add(request);
        } else {
            answer(request);
        }
    }

    private void answer(Request request) {
        boolean bad =
                request.records().stream().anyMatch(record -> record.nature().isBad());
        int status = down ? UNAVAILABLE : bad ? UNPROCESSABLE : OK;
        for (TrialRecord record : request.records()) {
            if (status == OK) {
                ledger.finished(request.member(), record);
            } else {
                ledger.refused(request.member(), record);
            }
        }
        if (down && !request.records().isEmpty()) {
            refusals++;
        }
        request.answer().accept(status);
    }

    /** Leaves every request with one of these records unanswered, whoever sends it. */
    public synchronized void hold(List<TrialRecord> records) {
        toHold = List.copyOf(records)::contains;
    }

    /** The member whose request has waited longest. */
    public synchronized Optional<String> heldMember() {
        return held.stream().map(Request::member).findFirst();
    }

    /** Answers those that wait, and holds the next. A service finishes its work even if the caller has gone. */
    public synchronized void answerHeld() {
        held.forEach(this::answer);
        held.clear();
        lastRequest = System.nanoTime();
    }

    public synchronized void release() {
        hold(List.of());
        answerHeld();
    }

    /** Holds no more, and never answers those that wait: for these the service did nothing. */
    public synchronized void dropHeld() {
        held.clear();
        release();
    }

    public synchronized void setDown(boolean isDown) {
        down = isDown;
        refusals = 0;
    }

    /** How many requests got 503 in this outage. */
    public synchronized int refusals() {
        return refusals;
    }

    public synchronized boolean hasBeenQuietFor(Duration time) {
        return System.nanoTime() - lastRequest > time.toNanos();
    }

    /** The last request that held no record's id, or nothing. */
    synchronized String lastStranger() {
        return lastStranger;
    }
}

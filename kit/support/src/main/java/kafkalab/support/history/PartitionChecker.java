package kafkalab.support.history;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import kafkalab.support.history.Problem.Kind;
import org.apache.kafka.common.TopicPartition;

/**
 * Replays the events of one partition. The unit of judgement is a tenure: one member's time with the partition, from an
 * assignment on. A record may be repeated in another tenure, and never in the same one.
 */
final class PartitionChecker {
    private static final class Tenure {
        final int number;
        final Set<Long> finished = new HashSet<>();
        final Map<String, Long> highestFinishedOfKey = new HashMap<>();
        boolean revoked;

        Tenure(int number) {
            this.number = number;
        }
    }

    private static final class Member {
        Tenure tenure;
        /** By offset. Work belongs to the tenure in which it started, however late it ends. */
        final Map<Long, Tenure> running = new HashMap<>();

        final Map<String, Integer> runningOfKey = new HashMap<>();

        Member(Tenure tenure) {
            this.tenure = tenure;
        }
    }

    private final TopicPartition partition;
    private final Map<String, Member> members = new HashMap<>();
    private final NavigableSet<Long> unfinished = new TreeSet<>();
    private final Map<String, Long> highestFinishedOfKey = new HashMap<>();
    private final Map<Kind, NavigableSet<Long>> found = new EnumMap<>(Kind.class);
    private boolean knowsWhatWasProduced;
    private int tenures;
    private long finished;
    private long highestFinished = Event.NO_OFFSET;
    private long replays;
    private long committed = Event.NO_OFFSET;
    private int committedInTenure;
    private long highestCommitted = Event.NO_OFFSET;

    PartitionChecker(TopicPartition partition) {
        this.partition = partition;
    }

    /** The first pass: learns which offsets hold a record. The rest are gaps. */
    void expect(Event event) {
        switch (event.kind()) {
            case PRODUCED, STARTED, FINISHED -> unfinished.add(event.offset());
            default -> {}
        }
    }

    void see(Event event) {
        switch (event.kind()) {
            case ASSIGNED -> member(event).tenure = new Tenure(++tenures);
            case REVOKED, EVICTED -> member(event).tenure.revoked = true;
            case STARTED -> start(event);
            case FINISHED -> finish(event, end(event));
            case FAILED -> end(event);
            case COMMITTED -> commit(event.offset(), member(event).tenure);
            case CRASHED -> members.remove(event.member());
            case PRODUCED -> knowsWhatWasProduced = true;
        }
    }

    /** A consumer that uses assign has no rebalances to record, so its first event opens a tenure. */
    private Member member(Event event) {
        return members.computeIfAbsent(event.member(), name -> new Member(new Tenure(++tenures)));
    }

    private void start(Event event) {
        Member member = member(event);
        member.running.putIfAbsent(event.offset(), member.tenure);
        if (event.key() != null && member.runningOfKey.merge(event.key(), 1, Integer::sum) > 1) {
            note(Kind.OVERLAPPING, event.offset());
        }
    }

    private Tenure end(Event event) {
        Member member = member(event);
        member.runningOfKey.computeIfPresent(event.key(), (key, count) -> count == 1 ? null : count - 1);
        Tenure startedIn = member.running.remove(event.offset());
        return startedIn == null ? member.tenure : startedIn;
    }

    private void finish(Event event, Tenure tenure) {
        long offset = event.offset();
        if (!tenure.finished.add(offset)) {
            note(Kind.DUPLICATED, offset);
            return;
        }
        highestFinished = Math.max(highestFinished, offset);
        boolean firstTime = unfinished.remove(offset);
        if (firstTime) {
            finished++;
        } else {
            replays++;
        }
        String key = event.key();
        if (key != null) {
            // A replay may follow an earlier tenure's later records. A record's first run may follow nobody's.
            boolean lateInTenure = tenure.highestFinishedOfKey.merge(key, offset, Math::max) > offset;
            boolean lateOverall = highestFinishedOfKey.merge(key, offset, Math::max) > offset;
            if (lateInTenure || (firstTime && lateOverall)) {
                note(Kind.REORDERED, offset);
            }
        }
    }

    private void commit(long next, Tenure tenure) {
        if (next < committed) {
            // A member that was frozen hears late of a commit that the broker took before the handover.
            if (tenure.number < committedInTenure && !tenure.revoked) {
                return;
            }
            note(Kind.COMMITTED_BACKWARDS, next);
        }
        if (next > highestCommitted) {
            unfinished.subSet(highestCommitted, next).forEach(offset -> note(Kind.COMMITTED_AHEAD, offset));
            highestCommitted = next;
        }
        committed = next;
        committedInTenure = tenure.number;
    }

    private void note(Kind kind, long offset) {
        found.computeIfAbsent(kind, unused -> new TreeSet<>()).add(offset);
    }

    /** Call it once, after the last event. */
    List<Problem> problems() {
        NavigableSet<Long> lost = unfinished.headSet(committed, false);
        found.put(Kind.LOST, lost);
        found.put(Kind.UNPROCESSED, unfinished.tailSet(committed, true));
        if (!knowsWhatWasProduced) {
            noteUnaccounted();
        }
        found.getOrDefault(Kind.COMMITTED_AHEAD, new TreeSet<>()).removeIf(lost::contains);
        return found.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> new Problem(entry.getKey(), partition, List.copyOf(entry.getValue())))
                .toList();
    }

    /** Names the furthest record that the consumers reached, if they reached any. */
    private void noteUnaccounted() {
        long furthest = Math.max(highestFinished, highestCommitted - 1);
        if (furthest >= 0) {
            note(Kind.UNACCOUNTED, furthest);
        }
    }

    long finished() {
        return finished;
    }

    long replays() {
        return replays;
    }
}

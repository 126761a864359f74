package kafkalab.benchmark.speed;

import java.util.HashMap;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;

/** What the members of one group have finished, from the lines that their JVMs print. Its monitor guards it. */
final class Ledger {
    private static final String FINISHED = "finished ";

    private record Place(int key, int sequence) {}

    private final Map<Place, Long> firstFinishedAt = new HashMap<>();
    private final Map<String, Integer> finishedBy = new HashMap<>();

    static String line(Stamp stamp, long nanos) {
        return FINISHED + stamp.key() + " " + stamp.sequence() + " " + nanos;
    }

    /** Returns whether the line was one of ours. */
    synchronized boolean take(String member, String line) {
        if (!line.startsWith(FINISHED)) {
            return false;
        }
        String[] parts = line.split(" ", -1);
        Place place = new Place(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        firstFinishedAt.merge(place, Long.parseLong(parts[3]), Math::min);
        finishedBy.merge(member, 1, Integer::sum);
        return true;
    }

    void awaitAll(int records) {
        Deadline.until("all " + records + " records", () -> distinct() == records);
    }

    synchronized int finishedBy(String member) {
        return finishedBy.getOrDefault(member, 0);
    }

    synchronized int distinct() {
        return firstFinishedAt.size();
    }

    /** Throws if, repeats aside, a record finished before an earlier one of its key. */
    synchronized double repeats() {
        firstFinishedAt.forEach((place, nanos) -> {
            Place before = new Place(place.key(), place.sequence() - 1);
            if (place.sequence() > 0 && firstFinishedAt.getOrDefault(before, Long.MAX_VALUE) > nanos) {
                throw new LabException("Record " + place.sequence() + " of key " + place.key() + " overtook another.");
            }
        });
        return finishedBy.values().stream().mapToInt(count -> count).sum() - distinct();
    }
}

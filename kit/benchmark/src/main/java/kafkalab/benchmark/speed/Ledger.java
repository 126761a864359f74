package kafkalab.benchmark.speed;

import java.util.HashMap;
import java.util.Map;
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

    synchronized int finishedBy(String member) {
        return finishedBy.getOrDefault(member, 0);
    }

    synchronized int distinct() {
        return firstFinishedAt.size();
    }

    /** Call once the group has committed all the records. Throws if, repeats aside, one overtook another of its key. */
    synchronized Map<Metric, Double> result(int records) {
        firstFinishedAt.forEach((place, nanos) -> {
            Place before = new Place(place.key(), place.sequence() - 1);
            if (firstFinishedAt.getOrDefault(before, nanos) > nanos) {
                throw new LabException("Record " + place.sequence() + " of key " + place.key() + " overtook another.");
            }
        });
        double finished = finishedBy.values().stream().mapToInt(count -> count).sum();
        return Map.of(Metric.REPEATS, finished - distinct(), Metric.LOST, (double) records - distinct());
    }
}

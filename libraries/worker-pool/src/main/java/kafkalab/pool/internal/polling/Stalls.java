package kafkalab.pool.internal.polling;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.pool.PoolSnapshot;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Notices, from one snapshot after another, that records which do not finish are holding up work. For one thread. */
final class Stalls {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A count, and since when it has had this value. */
    private record Unchanged(long count, long since) {
        Unchanged next(long newCount, long now) {
            return newCount == count ? this : new Unchanged(newCount, now);
        }

        boolean isLong(long now) {
            return now - since >= PATIENCE.toNanos();
        }
    }

    private final int workers;

    /** The attempts that have ended, while every worker is busy. */
    private @Nullable Unchanged whileAllAreBusy;

    /** The unfinished records of each partition that is paused while a worker is free. */
    private Map<TopicPartition, Unchanged> whilePaused = Map.of();

    Stalls(int workers) {
        this.workers = workers;
    }

    /** Says what is held up, and by which record. */
    Optional<String> in(PoolSnapshot snapshot, long now) {
        if (snapshot.running() >= workers) {
            whilePaused = Map.of();
            whileAllAreBusy = follow(whileAllAreBusy, snapshot.finished() + snapshot.failures(), now);
            return whileAllAreBusy.isLong(now)
                    ? Optional.of("Every worker is busy, and none has come back for " + PATIENCE.toSeconds() + " s."
                            + oldest(snapshot, snapshot.partitions().keySet()))
                    : Optional.empty();
        }
        whileAllAreBusy = null;
        Map<TopicPartition, Unchanged> paused = new HashMap<>();
        snapshot.partitions().forEach((id, partition) -> {
            if (partition.paused() && partition.unfinished() > 0) {
                paused.put(id, follow(whilePaused.get(id), partition.unfinished(), now));
            }
        });
        whilePaused = paused;
        List<TopicPartition> stuck = paused.keySet().stream()
                .filter(id -> requireNonNull(paused.get(id)).isLong(now))
                .toList();
        return stuck.isEmpty()
                ? Optional.empty()
                : Optional.of(stuck + " cannot go on, and nothing there has finished for " + PATIENCE.toSeconds()
                        + " s." + oldest(snapshot, stuck));
    }

    private static Unchanged follow(@Nullable Unchanged before, long count, long now) {
        return before == null ? new Unchanged(count, now) : before.next(count, now);
    }

    private static String oldest(PoolSnapshot snapshot, Collection<TopicPartition> among) {
        return snapshot.partitions().entrySet().stream()
                .filter(entry -> among.contains(entry.getKey()))
                .flatMap(entry -> entry.getValue().oldest().map(record -> Map.entry(entry.getKey(), record)).stream())
                .max(Comparator.comparing(entry -> entry.getValue().age()))
                .map(entry -> " The oldest record is offset " + entry.getValue().offset() + " of " + entry.getKey()
                        + ", fetched " + entry.getValue().age().toSeconds() + " s ago.")
                .orElse("");
    }
}

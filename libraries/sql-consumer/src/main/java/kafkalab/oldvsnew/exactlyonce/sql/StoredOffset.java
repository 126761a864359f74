package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * One row of the {@link OffsetTable}.
 *
 * @param topicId a topic that is created again keeps its name, but gets a new id
 * @param next the first offset whose results are not in the database
 * @param leaderEpoch of the record before {@code next}; with it Kafka can tell that the log was cut and written anew
 */
public record StoredOffset(String topicId, long next, Optional<Integer> leaderEpoch) {
    StoredOffset movedTo(OffsetAndMetadata position) {
        return new StoredOffset(topicId, position.offset(), position.leaderEpoch());
    }

    OffsetAndMetadata position() {
        return new OffsetAndMetadata(next, leaderEpoch, "");
    }
}

package kafkalab.trial.stage;

import org.apache.kafka.common.TopicPartition;

/** A record that the lab writes. Its id is in its value, and is how the lab knows it in a request. */
public record TrialRecord(int id, TopicPartition partition, long offset, String key, Nature nature) {
    /** What a right consumer does with it. */
    public enum Nature {
        GOOD,
        /** The service always answers 422, so it belongs in the dead-letter topic. */
        REJECTED,
        /** Its value is not JSON, so it belongs there too. */
        UNDECODABLE,
        /** Its transaction was aborted, so nothing may be done with it. */
        ABORTED;

        public boolean isBad() {
            return this == REJECTED || this == UNDECODABLE;
        }
    }

    public TrialRecord withKey(String shared) {
        return new TrialRecord(id, partition, offset, shared, nature);
    }

    /** Its id goes into its key too, so that a dead letter is known however it encodes the value. */
    public TrialRecord thatIs(Nature other) {
        return new TrialRecord(id, partition, offset, "customer-" + id, other);
    }

    @Override
    public String toString() {
        return "offset " + offset + " of partition " + partition.partition();
    }
}

package kafkalab.support.history;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** One kind of thing that went wrong in one partition, with its offsets in rising order. */
public record Problem(Kind kind, TopicPartition partition, List<Long> offsets) {
    /** What went wrong, worst first. */
    public enum Kind {
        /** The group's commit has passed these records, so nobody will read them again. */
        LOST("committed but never processed"),
        /** The run ended before these were processed. A restart would read them. */
        UNPROCESSED("never processed"),
        /** These were finished in the end, but a crash at the wrong moment would have lost them. */
        COMMITTED_AHEAD("committed before the work was done"),
        /** The offsets are the positions that the commits went back to. */
        COMMITTED_BACKWARDS("committed after a higher offset"),
        DUPLICATED("processed twice with no handover in between"),
        REORDERED("finished after a later record of the same key"),
        OVERLAPPING("started while a record of the same key was running"),
        /** The history has no produced record in this partition, so it cannot tell a dropped record from a gap. */
        UNACCOUNTED("consumed, but a loss would not show: the history was not told what was produced");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }
    }

    /** For example: "offsets 17-19 of partition 2 were committed but never processed". */
    @Override
    public String toString() {
        boolean one = offsets.size() == 1;
        return (one ? "offset " : "offsets ") + Ranges.of(offsets) + " of partition " + partition.partition()
                + (one ? " was " : " were ") + kind.phrase;
    }
}

package kafkalab.benchmark.faults;

import kafkalab.support.history.DeadLetterRecording.Origin;
import org.apache.kafka.common.header.Headers;

/** Where a record stands in the topic that the members read. */
record RecordPosition(int partition, long offset) {
    static RecordPosition ofDeadLetter(Headers headers) {
        Origin origin = Origin.of(headers);
        return new RecordPosition(origin.partition(), origin.offset());
    }
}

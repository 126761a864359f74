package kafkalab.benchmark.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Headers;

/** Where a record stands in the topic that the members read. */
record RecordPosition(int partition, long offset) {
    static RecordPosition ofDeadLetter(Headers headers) {
        return new RecordPosition(Integer.parseInt(header(headers, "partition")), Long.parseLong(header(headers, "offset")));
    }

    static String header(Headers headers, String name) {
        return new String(headers.lastHeader("dead-letter." + name).value(), UTF_8);
    }
}

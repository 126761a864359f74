package kafkalab.support.cluster;

import static java.util.Map.entry;

import java.util.Map;

/** How the lab's brokers differ from Kafka's defaults, so that a lesson takes seconds. None suits production. */
final class QuickSettings {
    static final Map<String, String> BROKER = Map.ofEntries(
            // The internal topics default to 50 partitions on 3 brokers. With fewer brokers a consumer hangs in
            // silence.
            entry("offsets.topic.num.partitions", "1"),
            entry("offsets.topic.replication.factor", "1"),
            entry("transaction.state.log.num.partitions", "1"),
            entry("transaction.state.log.replication.factor", "1"),
            entry("transaction.state.log.min.isr", "1"),
            entry("share.coordinator.state.topic.num.partitions", "1"),
            entry("share.coordinator.state.topic.replication.factor", "1"),
            entry("share.coordinator.state.topic.min.isr", "1"),
            // By default a new classic group waits 3 s for more members, and a session is at least 6 s.
            entry("group.initial.rebalance.delay.ms", "0"),
            entry("group.min.session.timeout.ms", "500"),
            // Under KIP-848 and in share groups the broker sets the heartbeat, by default to 5 s.
            entry("group.consumer.heartbeat.interval.ms", "100"),
            entry("group.consumer.min.heartbeat.interval.ms", "100"),
            entry("group.consumer.min.session.timeout.ms", "500"),
            entry("group.consumer.assignment.interval.ms", "0"),
            entry("group.share.heartbeat.interval.ms", "100"),
            entry("group.share.min.heartbeat.interval.ms", "100"),
            entry("group.share.assignment.interval.ms", "0"),
            // Retention is checked every 5 minutes by default.
            entry("log.initial.task.delay.ms", "0"),
            entry("log.retention.check.interval.ms", "200"),
            // The controller waits 25 ms for more to write, on each new topic.
            entry("controller.quorum.append.linger.ms", "0"),
            // By default the log cleaner takes 128 MB of heap, and each partition 20 MB of index files.
            entry("log.cleaner.dedupe.buffer.size", "2097152"),
            entry("log.index.size.max.bytes", "262144"));

    private QuickSettings() {}
}

package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.benchmark.faults.Scenario.Strike;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Runs one scenario, on a topic and a group of its own. */
final class ScenarioRun {
    private static final Map<String, String> TWO_COPIES = Map.of(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, "2");
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private final EmbeddedCluster cluster;
    private final Scenario scenario;
    private final Lab lab;
    private final History history;
    private final String topic;
    private final String deadLetterTopic;
    private final String group;

    /** {@code progress} hears of each fault. */
    ScenarioRun(EmbeddedCluster cluster, Scenario scenario, History history, Narrator progress) {
        this.cluster = cluster;
        this.scenario = scenario;
        this.history = history;
        lab = new Lab(cluster, progress);
        topic = lab.topics().create(lab.topics().name("faults"), Scenario.PARTITIONS, TWO_COPIES);
        deadLetterTopic = lab.topics().create(lab.topics().name("dead"), 1, TWO_COPIES);
        group = lab.group("faults");
    }

    ScenarioResult run() {
        long start = System.nanoTime();
        String connection = lab.connectionFile().toString();
        List<String> args = List.of(
                connection, scenario.mode().name(), group, scenario.step().name(), topic, deadLetterTopic);
        try (lab;
                Members members = new Members(args, history)) {
            LiveProducer liveProducer = new LiveProducer(lab, scenario, topic, history);
            try (liveProducer) {
                strike(members, liveProducer);
            }
            long uncommitted = awaitCommits(members);
            members.leave();
            List<Event> events = history.events();
            return new ScenarioResult(
                    scenario,
                    liveProducer.written(),
                    history.check(),
                    uncommitted,
                    liveProducer.bad(),
                    readDeadLetters(),
                    count(events, Event.Kind.FAILED),
                    count(events, Event.Kind.EVICTED),
                    Duration.ofNanos(System.nanoTime() - start));
        }
    }

    /** Each fault comes with its share of the records. */
    private void strike(Members members, LiveProducer liveProducer) {
        Saboteur saboteur = new Saboteur(lab, cluster, members, group, topic, deadLetterTopic);
        long done = 0;
        for (Strike strike : scenario.strikes()) {
            members.atWork(strike.seat());
            liveProducer.raiseQuotaTo(scenario.records() * ++done / scenario.faults());
            Deadline.pause(BETWEEN_LOOKS.plus(strike.delay()));
            lab.out().line("%3d at record %,9d: %s", done, liveProducer.written(), strike.fault().description);
            saboteur.carryOut(strike);
            members.await("the producer to send its records", liveProducer::hasMetQuota);
        }
    }

    /** Waits until the group has committed everything or stopped working, and returns how many offsets are left. */
    private long awaitCommits(Members members) {
        // A step that loses its last record never commits the end, so there is no point in waiting long for that.
        Duration patience = scenario.isMeantToLoseRecords() ? HandlerScript.STALLS_LONG.takes() : Deadline.DEFAULT;
        Map<TopicPartition, Long> ends = lab.topics().endOffsets(topic, Scenario.PARTITIONS);
        Deadline deadline = Deadline.waitingFor("the group to work off its backlog", Duration.ofMinutes(10));
        long finished = -1;
        long lastWork = 0;
        for (; ; deadline.check()) {
            members.checkAlive();
            if (members.finished() != finished) {
                finished = members.finished();
                lastWork = System.nanoTime();
            }
            Map<TopicPartition, Long> committed = lab.groups().committed(group);
            long left = ends.entrySet().stream()
                    .mapToLong(end -> Math.abs(end.getValue() - committed.getOrDefault(end.getKey(), 0L)))
                    .sum();
            if (left == 0 || System.nanoTime() - lastWork > patience.toNanos()) {
                return left;
            }
            Deadline.pause(BETWEEN_LOOKS);
        }
    }

    /** From the topic itself, not from what the members say that they wrote. */
    private Set<RecordPosition> readDeadLetters() {
        Set<RecordPosition> letters = new HashSet<>();
        TopicPartition partition = new TopicPartition(deadLetterTopic, 0);
        long end = lab.topics().endOffsets(deadLetterTopic, 1).getOrDefault(partition, 0L);
        Map<String, Object> config = lab.connection();
        config.put("fetch.max.wait.ms", 20);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            Deadline.until("the dead letters to be read", () -> {
                consumer.poll(BETWEEN_LOOKS).forEach(letter -> letters.add(RecordPosition.ofDeadLetter(letter.headers())));
                return consumer.position(partition) >= end;
            });
        }
        return letters;
    }

    private static long count(List<Event> events, Event.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).count();
    }
}

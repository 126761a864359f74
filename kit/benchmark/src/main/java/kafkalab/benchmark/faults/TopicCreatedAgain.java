package kafkalab.benchmark.faults;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.trial.faults.KafkaFaults;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The fault that opens the pool's run. A consumer notices by itself that its position is past the end of a log. The
 * danger is a new log that is already longer than that, so the members are kept from fetching until it is.
 */
record TopicCreatedAgain(KafkaFaults faults, Members members, Names names) {
    private static final int COMMITTED = 1_200;
    /** More than the members can buffer. */
    private static final int HELD = 12_000;

    private static final int WRITTEN_BEFORE_RELEASE = 18_000;

    /** Leaves the members with commits and a backlog from the old topic, and an empty new topic in its place. */
    void replaceTheTopic() {
        Lab lab = faults.lab();
        members.awaitSettled(Scenario.MEMBERS);
        lab.send(oldRecords(COMMITTED));
        members.await(
                "the group to commit in the old topic",
                () -> lab.groups().committed(names.group()).values().stream()
                                .mapToLong(Long::longValue)
                                .sum()
                        == COMMITTED);
        members.tellAll(Instruction.HOLD_THE_OLD_TOPIC);
        lab.send(oldRecords(HELD));
        faults.createAgain(names.topic(), Scenario.PARTITIONS, Scenario.TOPIC_SETTINGS);
    }

    void fillTheNewTopic(LiveProducer producer) {
        producer.raiseQuotaTo(WRITTEN_BEFORE_RELEASE);
        members.await("the new topic to outgrow the old", producer::hasMetQuota);
        members.tellAll(Instruction.WORK_AS_USUAL);
    }

    private List<ProducerRecord<String, String>> oldRecords(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> new ProducerRecord<>(
                        names.topic(), n % Scenario.PARTITIONS, "old" + n, HandlerScript.OF_THE_OLD_TOPIC.name()))
                .toList();
    }

    /** Leaves out a partition's commits from before its first record: they may have gone to the old topic. */
    static List<Event> eventsOfTheNewTopic(List<Event> events) {
        Set<TopicPartition> begun = new HashSet<>();
        List<Event> kept = new ArrayList<>(events.size());
        for (Event event : events) {
            if (event.kind() == Event.Kind.STARTED) {
                begun.add(event.partition());
            }
            if (event.kind() != Event.Kind.COMMITTED || begun.contains(event.partition())) {
                kept.add(event);
            }
        }
        return kept;
    }
}

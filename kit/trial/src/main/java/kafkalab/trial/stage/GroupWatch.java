package kafkalab.trial.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import kafkalab.support.Topics;
import kafkalab.trial.faults.DeadLetterReader;
import kafkalab.trial.faults.KafkaFaults;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What the broker can tell of the consumer: its members, its commits and its dead letters. For one thread. */
public final class GroupWatch implements AutoCloseable {
    private final KafkaFaults kafka;
    private final Candidate candidate;
    private final Ledger ledger;
    private final DeadLetterReader deadLetters;
    private final Map<TopicPartition, Long> committed = new HashMap<>();

    GroupWatch(KafkaFaults kafka, Candidate candidate, Ledger ledger) {
        this.kafka = kafka;
        this.candidate = candidate;
        this.ledger = ledger;
        // As many partitions as the topic: Spring writes a dead letter to the partition that its record came from.
        deadLetters =
                new DeadLetterReader(kafka.lab(), Topics.partitions(candidate.deadLetterTopic(), Stage.PARTITIONS));
    }

    /** The letters are entered first, so that a commit which followed one is not seen before it. */
    void look() {
        Map<TopicPartition, Long> now = kafka.lab().groups().committed(candidate.group());
        deadLetters
                .newLetters()
                .forEach(letter -> ledger.foundIn(textOf(letter)).forEach(ledger::foundDeadLetter));
        now.forEach((partition, next) -> {
            if (partition.topic().equals(candidate.topic())
                    && next != committed.getOrDefault(partition, 0L).longValue()) {
                committed.put(partition, next);
                ledger.committed(partition, next);
            }
        });
    }

    private static String textOf(ConsumerRecord<byte[], byte[]> letter) {
        StringBuilder text = new StringBuilder(textOf(letter.key()) + " " + textOf(letter.value()));
        letter.headers().forEach(header -> text.append(' ').append(textOf(header.value())));
        return text.toString();
    }

    private static String textOf(byte @Nullable [] bytes) {
        return bytes == null ? "" : new String(bytes, UTF_8);
    }

    /** Whether the group's commit, at the last look, said that this record is done. */
    public boolean hasPassed(TrialRecord record) {
        return committed.getOrDefault(record.partition(), 0L) > record.offset();
    }

    boolean hasCommitted() {
        return !committed.isEmpty();
    }

    public Collection<MemberDescription> members() {
        return kafka.membersOf(candidate.group());
    }

    /** Spares the wait for a dead member's session. The broker can only evict them all, so the living rejoin. */
    public void evictEveryMember() {
        kafka.evictEveryMember(candidate.group());
    }

    @Override
    public void close() {
        deadLetters.close();
    }
}

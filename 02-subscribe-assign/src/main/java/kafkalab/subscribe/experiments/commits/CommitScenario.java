package kafkalab.subscribe.experiments.commits;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The stage for one way to commit: ten records, a consumer A that stops, and a successor B that reads what is left. */
final class CommitScenario {
    static final long FAILING_OFFSET = 4;

    /** Stands for whatever a real handler throws, such as a database error. */
    static final class HandlerFailure extends RuntimeException {}

    private final ConsumerSettings settings;
    private final TopicPartition partition;
    private final History history;
    private final Recorder a;

    CommitScenario(Lab lab, GroupMode mode, String title) {
        settings = lab.consumerSettings().mode(mode).group(lab.group("shipping"));
        partition = new TopicPartition(lab.topic("orders", 1), 0);
        history = lab.history(title);
        a = history.member("A");
        lab.send(SampleData.roundRobin(partition.topic(), 1, 10), history);
    }

    List<String> topics() {
        return List.of(partition.topic());
    }

    TopicPartition partition() {
        return partition;
    }

    /** A's settings. Its commits go into the history, automatic ones too. */
    ConsumerSettings settings() {
        return settings.with(a.commitRecording());
    }

    /** Only notes when A holds the partition. */
    ConsumerRebalanceListener listener() {
        return a;
    }

    void process(ConsumerRecord<?, ?> record) {
        a.processed(record);
    }

    void processOrFail(ConsumerRecord<?, ?> record) {
        a.process(record, () -> {
            if (record.offset() == FAILING_OFFSET) {
                throw new HandlerFailure();
            }
        });
    }

    /** Call it once A has closed. */
    LostAndRepeated letSuccessorFinish() {
        History whenAStopped = history.snapshot();
        Recorder b = history.member("B");
        try (var successor = new KafkaConsumer<String, String>(
                settings.with(b.commitRecording()).toMap())) {
            successor.subscribe(topics(), b);
            List<ConsumerRecord<String, String>> records = Polling.toEnd(successor, () -> successor.poll(TIMEOUT));
            records.forEach(b::processed);
            successor.commitSync();
            return new LostAndRepeated(whenAStopped, partition, Polling.offsets(records), history.check());
        }
    }
}

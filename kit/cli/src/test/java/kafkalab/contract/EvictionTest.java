package kafkalab.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every loop finds its way back into its group. */
@LabTest
class EvictionTest {
    @ParameterizedTest
    @EnumSource
    void aMemberWhoseSessionEndsWithARecordInHandRejoinsAndLosesNothing(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            service.shortenTheSession(Duration.ofSeconds(2));
            List<String> before = service.send("before", 10);
            Gate gate = new Gate("before-5");
            try (CuttableNetwork network = service.behindANetwork();
                    Running running = service.start(gate)) {
                gate.awaitReached();
                network.silence();
                lab.groups().awaitEmpty(service.group);
                network.restore();
                gate.open();

                List<String> after = service.send("after", 10);
                service.awaitFinished(running, after);
                running.await(
                        "the last commit",
                        () -> lab.groups().committed(service.group).containsValue(20L));
                assertThat(service.finished).containsAll(before);
                assertThat(running.stop()).isEmpty();
            }
        });
    }

    /** An offset in an open transaction keeps the member asking where to start, for as long as the test likes. */
    @ParameterizedTest
    @EnumSource
    void aMemberThatIsRemovedWhileItLooksUpItsFirstPositionRejoins(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            List<String> values = service.send("order", 3);
            service.config.putAll(Map.of("retry.backoff.ms", 10, "retry.backoff.max.ms", 10));
            try (var producer = holdAnOffsetInATransaction(service)) {
                if (service.mode == GroupMode.KIP_848) {
                    // So that the look-up, and not a heartbeat, is the first to hear of the removal.
                    lab.groups().configure(service.group, Map.of("consumer.heartbeat.interval.ms", "1000"));
                }
                try (Running running = service.start()) {
                    running.await("the member to join", () -> lab.groups().isSettled(service.group, 1, 1));
                    lab.groups().removeMembers(service.group);
                    running.await("it to join again", () -> !service.memberIds().isEmpty());
                    producer.abortTransaction();

                    service.awaitFinished(running, values);
                    assertThat(running.stop()).isEmpty();
                }
            }
        });
    }

    private static KafkaProducer<String, String> holdAnOffsetInATransaction(Service service) {
        Map<String, Object> config = service.lab.connection();
        config.put("transactional.id", service.group);
        var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        try (var outsider = new KafkaConsumer<>(service.config)) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(service.topic, 0), new OffsetAndMetadata(1)), outsider.groupMetadata());
        }
        return producer;
    }

    @ParameterizedTest
    @EnumSource
    void aStaticMemberThatRestartsRightAfterACrashGetsItsPartitionsBack(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            service.shortenTheSession(Duration.ofSeconds(4));
            service.config.put("group.instance.id", "host");
            try (CuttableNetwork network = service.behindANetwork();
                    Running crashed = service.start()) {
                service.awaitFinished(crashed, service.send("before", 1));
                network.silence(); // To the broker, this is a crash.
                crashed.beginToStop();

                service.config.putAll(lab.connection());
                try (Running restarted = service.start()) {
                    service.awaitFinished(restarted, service.send("after", 3));
                    assertThat(restarted.stop()).isEmpty();
                }
            }
        });
    }
}

package kafkalab.pool.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.Topics;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dead letters on a real broker. */
@LabTest
class DeadLettersTest {
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    @ParameterizedTest(name = "in the {0}")
    @ValueSource(strings = {"handler", "deserializer"})
    void anOutageMakesNone(String place, Lab lab) {
        Rig rig = Rig.of(lab, MODE, "outage", 2);
        rig.send(5, 500);
        String dead = lab.topic("dead", 1);
        // Two attempts take 1 ms, and the outage lasts until the test has seen many more calls fail.
        AtomicInteger failuresLeft = new AtomicInteger(place.equals("handler") ? 20 : 520);
        Consumer<String> call = from -> {
            if (from.equals(place) && failuresLeft.decrementAndGet() > 0) {
                throw new IllegalStateException("503");
            }
        };
        Deserializer<String> values = (topic, bytes) -> {
            call.accept("deserializer");
            return "decoded";
        };
        try (var pool = rig.pool("A", rig.config("A"), values)
                .workers(1)
                .maxAttempts(2)
                .retryBackoff(Duration.ZERO, Duration.ZERO)
                .deadLetterTopic(dead)
                .start(record -> call.accept("handler"))) {
            rig.awaitAllCommitted();
        }
        assertThat(lab.topics().endOffsets(dead, 1).values()).singleElement().matches(letters -> letters <= 1);
    }

    @ParameterizedTest(name = "{0} bytes")
    @ValueSource(ints = {2_000_000, 1_048_400})
    @Timeout(90)
    void aLargeRecordIsWrittenWhateverElseTheSharedConfigurationHolds(int size, Lab lab) {
        Rig rig = Rig.of(lab, MODE, "large", 1);
        long timestamp = System.currentTimeMillis() - 60_000;
        rig.sendCompressed(Stream.of(new ProducerRecord<>(rig.topic(), 0, timestamp, "key", "x".repeat(size))));
        String dead = lab.topic("dead", 1);
        Map<String, Object> config = rig.config("A");
        config.putAll(Map.of("transactional.id", "shop", "max.request.size", 1 << 20, "compression.type", "none"));
        try (var pool = rig.pool("A", config, new StringDeserializer())
                .maxAttempts(1)
                .deadLetterTopic(dead)
                .start(record -> {
                    throw new IllegalStateException("wrapper", new IOException("the real cause"));
                })) {
            rig.awaitAllCommitted();
        }

        try (var reader =
                new KafkaConsumer<String, String>(lab.consumerSettings().toMap())) {
            reader.assign(Topics.partitions(dead, 1));
            ConsumerRecord<String, String> letter =
                    Polling.take(1, () -> reader.poll(Polling.TIMEOUT)).get(0);
            assertThat(letter.value()).hasSize(size);
            assertThat(letter.headers())
                    .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
                    .contains(
                            "dead-letter.timestamp=" + timestamp,
                            "dead-letter.message=wrapper",
                            "dead-letter.root-exception=java.io.IOException",
                            "dead-letter.root-message=the real cause");
        }
    }

    @Test
    @Timeout(60)
    void aMissingTopicStopsThePoolAtTheStartAndIsNotCreated(Lab lab) {
        Rig rig = Rig.of(lab, MODE, "missing", 1);
        String dead = lab.topics().name("dead");
        try (var pool = rig.pool("A").deadLetterTopic(dead).start(record -> {})) {
            assertThatThrownBy(pool::await).hasMessageContaining(dead + " does not exist");
        }
        assertThat(Deadline.get("the topics", lab.admin().listTopics().names())).doesNotContain(dead);
    }

    @Test
    @Timeout(90)
    void aTopicThatMayNotBeWrittenStopsThePoolAtTheStart(Lab shared) {
        try (var cluster = EmbeddedCluster.start(Map.of(
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "allow.everyone.if.no.acl.found", "true"));
                Lab lab = new Lab(cluster, shared.out())) {
            Rig rig = Rig.of(lab, MODE, "forbidden", 1);
            String dead = lab.topic("dead", 1);
            AclBinding onlyRead = new AclBinding(
                    new ResourcePattern(ResourceType.TOPIC, dead, PatternType.LITERAL),
                    new AccessControlEntry("User:ANONYMOUS", "*", AclOperation.READ, AclPermissionType.ALLOW));
            Deadline.get("the rule", lab.admin().createAcls(List.of(onlyRead)).all());
            Deadline.until(
                    "the broker to have it",
                    () -> !Deadline.get(
                                    "the rules",
                                    lab.admin()
                                            .describeAcls(onlyRead.toFilter())
                                            .values())
                            .isEmpty());

            try (var pool = rig.pool("A").deadLetterTopic(dead).start(record -> {})) {
                assertThatThrownBy(pool::await).hasMessageContaining("may not write to the deadLetterTopic " + dead);
            }
        }
    }
}

package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferSerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;

@LabTest
class DeadLettersTest {
    /** The largest value that a producer sends on its defaults. */
    private static final int JUST_UNDER_THE_LIMIT = 1024 * 1024 - 100;

    private static final long SENT_AT = System.currentTimeMillis() - 60_000;

    private static final Deserializer<Object> NEVER_DECODES = (topic, data) -> {
        throw new SerializationException("Cannot decode", new UncheckedIOException(new IOException("no schema 7")));
    };

    /** Sends the value through a topic on default limits, and returns what a poll then throws. */
    private static RecordDeserializationException pill(Lab lab, byte[] value, Map<String, Object> producerSettings) {
        String topic = lab.topic("source", 1);
        Map<String, Object> config = lab.connection();
        config.putAll(producerSettings);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            Deadline.get("the record", producer.send(new ProducerRecord<>(topic, 0, SENT_AT, null, value)));
        }
        return catchThrowableOfType(RecordDeserializationException.class, () -> first(lab, topic, NEVER_DECODES));
    }

    private static <V> ConsumerRecord<byte[], V> first(Lab lab, String topic, Deserializer<V> values) {
        try (var consumer = new KafkaConsumer<>(lab.consumerSettings().toMap(), new ByteArrayDeserializer(), values)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return Polling.nextBatch(() -> consumer.poll(Polling.TIMEOUT)).get(0);
        }
    }

    private static ConsumerRecord<byte[], byte[]> letter(
            Lab lab, Map<String, Object> config, RecordDeserializationException pill) {
        String topic = lab.topic("dead", 1);
        try (var deadLetters = new DeadLetters(config, topic)) {
            deadLetters.send(pill);
        }
        return first(lab, topic, new ByteArrayDeserializer());
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private static String header(ConsumerRecord<?, ?> letter, String name) {
        return new String(letter.headers().lastHeader("dead-letter." + name).value(), UTF_8);
    }

    @Test
    void aRecordOfTwoMegabytesThatCameCompressedIsCopied(Lab lab) {
        byte[] value = "not JSON".repeat(256 * 1024).getBytes(UTF_8);
        var pill = pill(lab, value, Map.of("compression.type", "gzip", "max.request.size", 4 << 20));

        assertThat(letter(lab, lab.connection(), pill).value()).isEqualTo(value);

        try (var usual = lab.producer(new ByteBufferSerializer(), new ByteBufferSerializer())) {
            var onTheCallersProducer = new DeadLetters(usual, lab.topic("dead", 1));
            assertThatThrownBy(() -> onTheCallersProducer.send(pill)).hasMessageContaining("max.request.size");
        }
    }

    @Test
    void textJustUnderTheLimitIsCopiedThoughTheHeadersAddToIt(Lab lab) {
        byte[] value = HexFormat.of().formatHex(noise(JUST_UNDER_THE_LIMIT / 2)).getBytes(UTF_8);

        assertThat(letter(lab, lab.connection(), pill(lab, value, Map.of())).value())
                .isEqualTo(value);
    }

    @Test
    void whatCannotBeMadeToFitNamesTheSettingAndFitsOnceThatIsRaised(Lab lab) {
        var pill = pill(lab, noise(JUST_UNDER_THE_LIMIT), Map.of());
        assertThatThrownBy(() -> letter(lab, lab.connection(), pill))
                .hasMessageContainingAll("Cannot copy offset 0", "max.message.bytes");

        String roomy = lab.topics().create(lab.topics().name("roomy"), 1, Map.of("max.message.bytes", "1100000"));
        try (var deadLetters = new DeadLetters(lab.connection(), roomy)) {
            deadLetters.send(pill);
        }
        assertThat(first(lab, roomy, new ByteArrayDeserializer()).value()).hasSize(JUST_UNDER_THE_LIMIT);
    }

    @Test
    void aLetterNamesTheInnermostCauseAndTheRecordsTimestamp(Lab lab) {
        var letter = letter(lab, lab.connection(), pill(lab, new byte[1], Map.of()));

        assertThat(header(letter, "exception")).isEqualTo(SerializationException.class.getName());
        assertThat(header(letter, "message")).isEqualTo("Cannot decode");
        assertThat(header(letter, "root-exception")).isEqualTo("java.io.IOException");
        assertThat(header(letter, "root-message")).isEqualTo("no schema 7");
        assertThat(header(letter, "timestamp")).isEqualTo(Long.toString(SENT_AT));
        // With the record's own, the letter about an old record would be the next that retention deletes.
        assertThat(letter.timestamp()).isGreaterThan(SENT_AT);
    }

    @Test
    void settingsThatAreMeantForOtherClientsAreNotPassedOn(Lab lab) {
        Map<String, Object> shared = lab.consumerSettings()
                .group(lab.group("shared"))
                .with(lab.history("unused").member("A").commitRecording())
                .with(Map.of("transactional.id", "orders", "acks", "0", "max.request.size", 10))
                .toMap();

        assertThat(letter(lab, shared, pill(lab, new byte[1], Map.of())).value())
                .hasSize(1);
    }

    @Test
    void aTopicThatIsMissingOrForbiddenIsRefusedAtTheStartAndNotCreated() {
        var broker = Map.of(
                "auto.create.topics.enable", "true",
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true");
        try (var cluster = EmbeddedCluster.start(broker);
                var lab = new Lab(cluster, Narrator.silent())) {
            String readOnly = lab.topic("read-only", 1);
            assertThatThrownBy(() -> new DeadLetters(lab.connection(), "misspelt"))
                    .isInstanceOf(ConfigException.class)
                    .hasMessageContaining("misspelt does not exist");
            assertThat(Deadline.get("the topics", lab.admin().listTopics().names()))
                    .containsExactly(readOnly);

            var onlyReading = new AclBinding(
                    new ResourcePattern(ResourceType.TOPIC, readOnly, PatternType.LITERAL),
                    new AccessControlEntry("User:*", "*", AclOperation.READ, AclPermissionType.ALLOW));
            Deadline.get("the ACL", lab.admin().createAcls(List.of(onlyReading)).all());
            Deadline.until(
                    "the ACL to apply",
                    () -> !Deadline.get(
                                    "the ACLs",
                                    lab.admin()
                                            .describeAcls(AclBindingFilter.ANY)
                                            .values())
                            .isEmpty());
            assertThatThrownBy(() -> new DeadLetters(lab.connection(), readOnly))
                    .isInstanceOf(ConfigException.class)
                    .hasMessageContaining("may not write");
        }
    }
}

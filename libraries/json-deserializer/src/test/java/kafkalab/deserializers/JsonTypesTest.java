package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;

/** The consumer chooses the type, and a record never does. */
@LabTest
class JsonTypesTest {
    record PurchaseId(long id) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Refund.class, name = "refund"))
    interface Event {}

    record Refund(@JsonProperty("amount_cents") long cents) implements Event {}

    private static <T> T read(JsonDeserializer<T> deserializer, String json) {
        return deserializer.deserialize("topic", json.getBytes(UTF_8));
    }

    @BothProtocols
    void aConsumerCreatesItByClassNameForKeysAndForValues(GroupMode mode, Lab lab) {
        String topic = lab.topic("json", 1);
        lab.send(List.of(new ProducerRecord<>(topic, "{\"id\":7}", "{\"id\":7,\"customer\":\"Ada\",\"cents\":1}")));
        Map<String, Object> config = lab.connection();
        config.putAll(mode.settings());
        config.put("auto.offset.reset", "earliest");
        config.put("fetch.max.wait.ms", 10);
        config.put("key.deserializer", "kafkalab.deserializers.JsonDeserializer");
        config.put("key.deserializer.type", PurchaseId.class);
        config.put("value.deserializer", "kafkalab.deserializers.JsonDeserializer");
        config.put("value.deserializer.type", "kafkalab.deserializers.Purchase ");

        List<Object> read = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(config)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            Deadline.until("the record", () -> {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> read.addAll(List.of(record.key(), record.value())));
                return !read.isEmpty();
            });
        }
        assertThat(read).containsExactly(new PurchaseId(7), new Purchase(7, "Ada", 1));
    }

    @Test
    void aMissingOrUnknownTypeIsNamedBeforeAnyRecordIsRead() {
        assertThatThrownBy(() ->
                        new JsonDeserializer<>().configure(Map.of("value.deserializer.type", Purchase.class), true))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("needs key.deserializer.type");
        assertThatThrownBy(
                        () -> new JsonDeserializer<>().configure(Map.of("value.deserializer.type", "no.Such"), false))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("no.Such");
        assertThatThrownBy(() -> read(new JsonDeserializer<>(), "{}")).hasMessageContaining("has no type");
    }

    @Test
    void theConstructorsTypeWinsOverTheSetting() {
        var ids = new JsonDeserializer<>(PurchaseId.class);
        ids.configure(Map.of("value.deserializer.type", Purchase.class), false);

        assertThat(read(ids, "{\"id\":1}")).isEqualTo(new PurchaseId(1));
    }

    @Test
    void aGenericTypeIsGivenAsATypeReference() {
        assertThat(read(new JsonDeserializer<>(new TypeReference<List<PurchaseId>>() {}), "[{\"id\":1}]"))
                .containsExactly(new PurchaseId(1));
    }

    @Test
    void aHeaderOrFieldThatNamesAClassIsOnlyData() {
        String name = PurchaseId.class.getName();
        var headers = new RecordHeaders().add("__TypeId__", name.getBytes(UTF_8));
        byte[] json = ("{\"@class\":\"" + name + "\",\"id\":1}").getBytes(UTF_8);

        assertThat(new JsonDeserializer<>(Object.class).deserialize("topic", headers, json))
                .isEqualTo(Map.of("@class", name, "id", 1));
    }

    @Test
    void aRecordMayPickAmongTheSubtypesThatTheConsumerListed() {
        var events = new JsonDeserializer<>(Event.class);

        assertThat(read(events, "{\"amount_cents\":5,\"kind\":\"refund\"}")).isEqualTo(new Refund(5));
        assertThatThrownBy(() -> read(events, "{\"kind\":\"" + Refund.class.getName() + "\",\"amount_cents\":5}"))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining("type id");
        // Fields before the type's name are buffered, and take another path through Jackson.
        assertThatThrownBy(() -> read(events, "{\"amount_cents\":5.5,\"kind\":\"refund\"}"))
                .isInstanceOf(SerializationException.class);
    }

    record Samples(Set<Integer> ids, double ratio) {}

    record Wrapped(
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
            @JsonSubTypes(@JsonSubTypes.Type(value = Samples.class, name = "samples"))
            Object body) {}

    @Test
    void bufferedFieldsAreCheckedLikeAnyOthers() {
        var wrapped = new JsonDeserializer<>(Wrapped.class);
        String json = "{\"body\":{\"ids\":%s,\"ratio\":%s,\"kind\":\"samples\"}}";

        assertThat(read(wrapped, json.formatted("[1,2]", "0.1")).body()).isEqualTo(new Samples(Set.of(1, 2), 0.1));
        assertThatThrownBy(() -> read(wrapped, json.formatted("[1,1]", "0.1"))).hasMessageContaining("repeats");
        assertThatThrownBy(() -> read(wrapped, json.formatted("[4294967297]", "0.1")))
                .hasMessageContaining("range");
        assertThatThrownBy(() -> read(wrapped, json.formatted("[]", "1e999"))).hasMessageContaining("would become");
    }
}

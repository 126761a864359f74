package kafkalab.deserializers.experiments.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.DoubleDeserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

@LabTest
class BuiltInsTest {
    @Test
    @Claim({"bytes-need-deserializer", "string-deserializer"})
    void aRecordArrivesAsBytes(Lab lab) {
        var seen = Narrated.run(new FirstRecord(), lab);

        assertThat(seen).isEqualTo(new FirstRecord.Result(5, "68 65 6c 6c 6f", "hello"));
        assertThat(Narrated.text(seen)).contains("5 bytes, with no type");
    }

    @Test
    @Claim({
        "builtin-deserializer-list",
        "deserializer-mirrors-serializer",
        "bytebuffer-deserializer",
        "bytes-deserializer",
        "double-deserializer",
        "integer-deserializer",
        "long-deserializer",
        "string-deserializer"
    })
    void eachOfKafkasDeserializersUndoesItsSerializer(Lab lab) throws Exception {
        var seen = Narrated.run(new BuiltIns(), lab);
        Map<String, BuiltIns.Row> rows =
                seen.rows().stream().collect(Collectors.toMap(BuiltIns.Row::deserializer, row -> row));

        assertThat(rows.keySet()).hasSize(13).containsExactlyInAnyOrderElementsOf(deserializersInKafkasJar());
        assertThat(seen.rows()).allSatisfy(row -> assertThat(row.read()).isEqualTo(row.sent()));
        assertThat(rows.get("IntegerDeserializer").hex()).isEqualTo("00 00 00 2a");
        assertThat(rows.get("LongDeserializer").hex()).isEqualTo("00 00 00 00 00 00 00 2a");
        assertThat(rows.get("DoubleDeserializer").hex()).isEqualTo("3f f8 00 00 00 00 00 00");
        assertThat(rows.get("BytesDeserializer").read()).isInstanceOf(Bytes.class);
        assertThat(rows.get("ByteBufferDeserializer").read())
                .isInstanceOfSatisfying(
                        ByteBuffer.class,
                        window -> assertThat(window.arrayOffset()).isGreaterThan(window.remaining()));
        assertThat(Narrated.text(seen)).contains("13 deserializers, and 13 gave back");
    }

    private static List<String> deserializersInKafkasJar() {
        return ReflectionSupport.findAllClassesInPackage(
                        Deserializer.class.getPackageName(),
                        type -> Deserializer.class.isAssignableFrom(type) && !type.isInterface(),
                        name -> true)
                .stream()
                .map(Class::getSimpleName)
                .toList();
    }

    @Test
    @Claim("bytearray-passthrough")
    void byteArrayDeserializerReturnsTheArrayThatItWasGiven() {
        byte[] bytes = {1, 2};

        assertThat(new ByteArrayDeserializer().deserialize("topic", bytes)).isSameAs(bytes);
    }

    @Test
    @Claim({"double-deserializer", "integer-deserializer", "long-deserializer"})
    void aNumberOfAnotherLengthIsRefused() {
        assertThatThrownBy(() -> new IntegerDeserializer().deserialize("topic", new byte[8]))
                .hasMessageContaining("not 4");
        assertThatThrownBy(() -> new LongDeserializer().deserialize("topic", new byte[4]))
                .hasMessageContaining("not 8");
        assertThatThrownBy(() -> new DoubleDeserializer().deserialize("topic", new byte[4]))
                .hasMessageContaining("not 8");
    }

    @Test
    @Claim({"deserializer-mirrors-serializer", "string-deserializer"})
    void aMismatchOfEqualLengthIsSilent(Lab lab) {
        var seen = Narrated.run(new Mismatch(), lab);

        assertThat(seen.rows())
                .extracting(Mismatch.Row::failed, Mismatch.Row::outcome)
                .containsExactly(
                        tuple(true, "Size of data received by IntegerDeserializer is not 4"),
                        tuple(false, "825373492"),
                        tuple(false, "4.9E-324"),
                        tuple(false, "caf\uFFFD"));
        assertThat(Narrated.text(seen)).contains("3 of 4 mismatches gave a wrong value and no error");
    }

    @BothProtocols
    @Claim({"deserializer-config-keys", "bytes-need-deserializer"})
    void kafkaConfiguresOnlyTheDeserializersThatItCreates(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Configuring(mode), lab);

        assertThat(seen.byName()).isEqualTo("key 7, value hi");
        assertThat(seen.byInstance()).isEqualTo("key 7, value \0h\0i");
        assertThat(seen.withNone()).contains("ConfigException", "key.deserializer", "must be non-null");
        assertThat(Narrated.text(seen)).contains("=> Yes");
    }
}

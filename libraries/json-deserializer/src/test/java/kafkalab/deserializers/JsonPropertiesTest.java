package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.deserializers.Json.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.errors.SerializationException;

class JsonPropertiesTest {
    @Property(seed = "1", tries = 20)
    void everyDoubleAndFloatThatJavaPrintsIsReadBack(@ForAll Random random) {
        double[] wide = random.longs(100)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray();
        List<Float> narrow = random.ints(100)
                .mapToObj(Float::intBitsToFloat)
                .filter(Float::isFinite)
                .toList();

        assertThat(read(double[].class, Arrays.toString(wide))).isEqualTo(wide);
        assertThat(read(Float[].class, narrow.toString())).containsExactlyElementsOf(narrow);
    }

    @Property(seed = "2", tries = 200)
    void aWholeNumberIsReadExactlyOrRefused(@ForAll long number) {
        for (Class<? extends Number> type : List.of(Byte.class, Short.class, Integer.class)) {
            try {
                assertThat(read(type, Long.toString(number)).longValue()).isEqualTo(number);
            } catch (SerializationException refused) {
                assertThat(number < Byte.MIN_VALUE || number > Byte.MAX_VALUE).isTrue();
            }
        }
    }

    @Property(seed = "4", tries = 200)
    void aDecimalOfAnyLengthBecomesTheNearestDoubleOrFloat(@ForAll Random random) {
        String text = new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(30)).toString();

        assertThat(read(double.class, text)).isEqualTo(Double.parseDouble(text));
        assertThat(read(float.class, text)).isEqualTo(Float.parseFloat(text));
    }

    @Property(seed = "3", tries = 1_000)
    void damagedJsonIsAValueOrASerializationException(@ForAll Random random) {
        byte[] json = "{\"id\":12,\"customer\":\"Zo\\u00eb\",\"cents\":1250,\"coupon\":null,\"x\":[1.5e3,{}]}"
                .getBytes(UTF_8);
        json[random.nextInt(json.length)] = (byte) random.nextInt();
        try {
            assertThat(new JsonDeserializer<>(Purchase.class).deserialize("purchases", json))
                    .isNotNull();
        } catch (SerializationException refused) {
            assertThat(refused).hasMessageStartingWith("Cannot read Purchase: ");
        }
    }
}

package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.errors.SerializationException;

class JsonPropertiesTest {
    private static <T> T read(Class<T> type, Object json) {
        return new JsonDeserializer<>(type)
                .deserialize("numbers", json.toString().getBytes(UTF_8));
    }

    /** The check for lost digits must not refuse what an ordinary producer writes. */
    @Property(seed = "1", tries = 100)
    void everyDoubleAndFloatThatJavaPrintsIsReadBack(@ForAll Random random) {
        for (int i = 0; i < 20; i++) {
            double wide = Double.longBitsToDouble(random.nextLong());
            float narrow = Float.intBitsToFloat(random.nextInt());
            if (Double.isFinite(wide) && Float.isFinite(narrow)) {
                assertThat(read(double.class, wide)).isEqualTo(wide);
                assertThat(read(float.class, narrow)).isEqualTo(narrow);
            }
        }
    }

    @Property(seed = "2", tries = 500)
    void aWholeNumberIsReadExactlyOrRefused(@ForAll long number) {
        for (Class<? extends Number> type :
                List.of(Byte.class, Short.class, Integer.class, Float.class, Double.class)) {
            try {
                Number value = read(type, number);
                assertThat(BigDecimal.valueOf(number))
                        .usingComparator(BigDecimal::compareTo)
                        .isIn(new BigDecimal(value.doubleValue()), new BigDecimal(value.toString()));
            } catch (SerializationException refused) {
                assertThat(number < Byte.MIN_VALUE || number > Byte.MAX_VALUE).isTrue();
            }
        }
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

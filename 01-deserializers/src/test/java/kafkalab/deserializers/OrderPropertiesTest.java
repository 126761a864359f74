package kafkalab.deserializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.common.errors.SerializationException;
import tools.jackson.databind.json.JsonMapper;

/** jqwik makes up the inputs, and shrinks one that fails. The fixed seeds make every run the same. */
class OrderPropertiesTest {
    private final OrderSerializer serializer = new OrderSerializer();
    private final OrderDeserializer deserializer = new OrderDeserializer();

    @Provide
    Arbitrary<Order> orders() {
        Arbitrary<String> text = Arbitraries.integers()
                .between(0, Character.MAX_CODE_POINT)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .map(Character::toString)
                .list()
                .ofMaxSize(12)
                .map(characters -> String.join("", characters));
        return Combinators.combine(Arbitraries.longs(), text, Arbitraries.longs(), text.optional(0.5))
                .as(Order::new);
    }

    @Property(seed = "1", tries = 500)
    void everyOrderComesBackUnchanged(@ForAll("orders") Order order) {
        assertThat(deserializer.deserialize("orders", serializer.serialize("orders", order)))
                .isEqualTo(order);
    }

    @Property(seed = "2", tries = 500)
    void anyBytesAreAnOrderOrAreRefused(@ForAll @Size(max = 64) byte[] bytes) {
        assertExactOrRefused(bytes);
    }

    /** Random bytes seldom get past the version. A real order with one byte changed reaches every check. */
    @Property(seed = "3", tries = 1_000)
    void aDamagedOrderIsAnotherOrderOrIsRefused(
            @ForAll("orders") Order order, @ForAll @IntRange(max = 127) int place, @ForAll byte damage) {
        byte[] bytes = serializer.serialize("orders", order);
        bytes[place % bytes.length] = damage;
        assertExactOrRefused(bytes);
    }

    @Property(seed = "4", tries = 300)
    void noPartOfAnOrderPassesForAWholeOne(@ForAll("orders") Order order, @ForAll @IntRange(max = 127) int cut) {
        byte[] bytes = serializer.serialize("orders", order);
        assertThatThrownBy(() -> deserializer.deserialize("orders", Arrays.copyOf(bytes, cut % bytes.length)))
                .isInstanceOf(SerializationException.class);
    }

    @Property(seed = "5", tries = 200)
    void everyOrderAlsoComesBackFromJson(@ForAll("orders") Order order) {
        byte[] json = JsonMapper.shared().writeValueAsBytes(order);
        assertThat(new JsonDeserializer<>(Order.class).deserialize("orders", json))
                .isEqualTo(order);
    }

    /** Bytes that are accepted must be what the serializer writes for that order: nothing was ignored or replaced. */
    private void assertExactOrRefused(byte[] bytes) {
        try {
            Order order = deserializer.deserialize("orders", bytes);
            assertThat(serializer.serialize("orders", order)).isEqualTo(bytes);
        } catch (SerializationException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }
}

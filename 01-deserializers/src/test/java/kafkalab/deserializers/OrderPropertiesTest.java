package kafkalab.deserializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.common.errors.SerializationException;
import tools.jackson.databind.json.JsonMapper;

/** jqwik makes up the inputs, and shrinks one that fails. The fixed seeds make every run the same. */
class OrderPropertiesTest {
    /** Room for every mix of the four fields' edge cases, and for random orders after them. */
    private static final int ORDERS = 4_000;

    private final OrderSerializer serializer = new OrderSerializer();
    private final OrderDeserializer deserializer = new OrderDeserializer();

    @Provide
    Arbitrary<Order> orders() {
        return ordersOf(Arbitraries.longs());
    }

    /** A number's value does not change the layout, so one edge case is enough for each. */
    @Provide
    Arbitrary<Order> layouts() {
        return ordersOf(Arbitraries.longs().edgeCases(edges -> edges.includeOnly(0L)));
    }

    private static Arbitrary<Order> ordersOf(Arbitrary<Long> number) {
        Arbitrary<String> text = Arbitraries.integers()
                .between(0, Character.MAX_CODE_POINT)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .map(Character::toString)
                .list()
                .ofMaxSize(12)
                .map(characters -> String.join("", characters));
        return Combinators.combine(number, text, number, text.optional(0.5)).as(Order::new);
    }

    @Property(seed = "1", tries = ORDERS, edgeCases = EdgeCasesMode.FIRST)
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
    void aDamagedOrderIsAnotherOrderOrIsRefused(@ForAll("layouts") Order order, @ForAll byte damage) {
        byte[] bytes = serializer.serialize("orders", order);
        for (int place = 0; place < bytes.length; place++) {
            byte[] damaged = bytes.clone();
            damaged[place] = damage;
            assertExactOrRefused(damaged);
        }
    }

    @Property(seed = "4", tries = 300)
    void noPartOfAnOrderPassesForAWholeOne(@ForAll("layouts") Order order) {
        byte[] bytes = serializer.serialize("orders", order);
        for (int cut = 0; cut < bytes.length; cut++) {
            byte[] part = Arrays.copyOf(bytes, cut);
            assertThatThrownBy(() -> deserializer.deserialize("orders", part))
                    .isInstanceOf(SerializationException.class);
        }
    }

    @Property(seed = "5", tries = ORDERS, edgeCases = EdgeCasesMode.FIRST)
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

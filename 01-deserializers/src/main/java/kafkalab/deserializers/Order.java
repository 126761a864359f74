package kafkalab.deserializers;

import java.util.Objects;
import java.util.Optional;

/** The lesson's sample value. The coupon came later than the other fields, so older records have none. */
public record Order(long id, String customer, long cents, Optional<String> coupon) {
    /** The place for rules about values: a deserializer has to call this constructor too. */
    public Order {
        Objects.requireNonNull(customer, "an order needs a customer");
    }

    public Order(long id, String customer, long cents) {
        this(id, customer, cents, Optional.empty());
    }

    @Override
    public String toString() {
        return "order " + id + ", " + customer + ", " + cents + " cents"
                + coupon.map(code -> ", coupon " + code).orElse("");
    }
}

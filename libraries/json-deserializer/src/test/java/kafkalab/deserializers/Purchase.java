package kafkalab.deserializers;

import java.util.Objects;
import java.util.Optional;

/** The tests' sample value, with a rule in its constructor and one field that may be missing. */
record Purchase(long id, String customer, long cents, Optional<String> coupon) {
    Purchase {
        Objects.requireNonNull(customer, "a purchase needs a customer");
    }

    Purchase(long id, String customer, long cents) {
        this(id, customer, cents, Optional.empty());
    }
}

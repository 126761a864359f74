package kafkalab.deserializers.exercises;

import org.apache.kafka.common.utils.Bytes;

/** What a record says about the stock of one product. */
public sealed interface Stock {
    /** This many are in the warehouse. */
    record Count(long items) implements Stock {}

    /** The record could not be read. It keeps the value's bytes, so that somebody can look at them later. */
    record Unreadable(Bytes original) implements Stock {}
}

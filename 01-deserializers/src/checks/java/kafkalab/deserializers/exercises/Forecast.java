package kafkalab.deserializers.exercises;

/** What a consumer will make of five records. */
public interface Forecast {
    enum Outcome {
        /** Not an answer. */
        UNDECIDED,
        /** {@code poll} throws a RecordDeserializationException. */
        POLL_THROWS,
        /** The record arrives, and its value is null. */
        NULL_VALUE,
        /** The record arrives with a value, whether or not it is the one that was meant. */
        SOME_VALUE
    }

    Outcome integerReadAsLong();

    Outcome integerReadAsFloat();

    Outcome dateTextReadAsLong();

    Outcome emptyTextReadAsInteger();

    Outcome nullReadByADeserializerThatAlwaysThrows();
}

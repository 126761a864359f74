package kafkalab.deserializers.exercises;

/**
 * Predict what a consumer makes of five records. In each method, replace {@code UNDECIDED} with {@code POLL_THROWS},
 * {@code NULL_VALUE} or {@code SOME_VALUE} (a value, meant or not). The check then tries each case on the broker.
 */
public class Mismatches implements Forecast {
    /** IntegerSerializer writes 42. LongDeserializer reads it. */
    @Override
    public Outcome integerReadAsLong() {
        return Outcome.UNDECIDED;
    }

    /** IntegerSerializer writes 42. FloatDeserializer reads it. */
    @Override
    public Outcome integerReadAsFloat() {
        return Outcome.UNDECIDED;
    }

    /** StringSerializer writes "20300131". LongDeserializer reads it. */
    @Override
    public Outcome dateTextReadAsLong() {
        return Outcome.UNDECIDED;
    }

    /** StringSerializer writes "". IntegerDeserializer reads it. */
    @Override
    public Outcome emptyTextReadAsInteger() {
        return Outcome.UNDECIDED;
    }

    /** The producer sends a null value. The consumer's deserializer throws whenever it is called. */
    @Override
    public Outcome nullReadByADeserializerThatAlwaysThrows() {
        return Outcome.UNDECIDED;
    }
}

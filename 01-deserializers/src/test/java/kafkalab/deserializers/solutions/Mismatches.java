package kafkalab.deserializers.solutions;

import kafkalab.deserializers.exercises.Forecast;

/** A built-in number deserializer checks the length and nothing else. */
public class Mismatches implements Forecast {
    /** IntegerSerializer writes 42. LongDeserializer reads it. */
    @Override
    public Outcome integerReadAsLong() {
        return Outcome.POLL_THROWS;
    }

    /** IntegerSerializer writes 42. FloatDeserializer reads it. */
    @Override
    public Outcome integerReadAsFloat() {
        return Outcome.SOME_VALUE;
    }

    /** StringSerializer writes "20300131". LongDeserializer reads it. */
    @Override
    public Outcome dateTextReadAsLong() {
        return Outcome.SOME_VALUE;
    }

    /** StringSerializer writes "". IntegerDeserializer reads it. */
    @Override
    public Outcome emptyTextReadAsInteger() {
        return Outcome.POLL_THROWS;
    }

    /** The producer sends a null value. The consumer's deserializer throws whenever it is called. */
    @Override
    public Outcome nullReadByADeserializerThatAlwaysThrows() {
        return Outcome.NULL_VALUE;
    }
}

package kafkalab.deserializers.solutions;

import kafkalab.deserializers.exercises.Forecast;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

public final class MismatchesAnswers {
    private MismatchesAnswers() {}

    @AlsoRight
    public static class ByCountingBytes implements Forecast {
        private static Outcome lengths(int written, int needed) {
            return written == needed ? Outcome.SOME_VALUE : Outcome.POLL_THROWS;
        }

        @Override
        public Outcome integerReadAsLong() {
            return lengths(Integer.BYTES, Long.BYTES);
        }

        @Override
        public Outcome integerReadAsFloat() {
            return lengths(Integer.BYTES, Float.BYTES);
        }

        @Override
        public Outcome dateTextReadAsLong() {
            return lengths("20300131".length(), Long.BYTES);
        }

        @Override
        public Outcome emptyTextReadAsInteger() {
            return lengths(0, Integer.BYTES);
        }

        @Override
        public Outcome nullReadByADeserializerThatAlwaysThrows() {
            return Outcome.NULL_VALUE;
        }
    }

    @Wrong("is not 8")
    public static class WidensLikeJava extends Mismatches {
        @Override
        public Outcome integerReadAsLong() {
            return Outcome.SOME_VALUE;
        }
    }

    @Wrong("emptyTextReadAsInteger: you predicted NULL_VALUE")
    public static class TakesEmptyForNull extends Mismatches {
        @Override
        public Outcome emptyTextReadAsInteger() {
            return Outcome.NULL_VALUE;
        }
    }
}

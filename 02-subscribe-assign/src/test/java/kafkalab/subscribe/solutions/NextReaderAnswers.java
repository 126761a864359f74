package kafkalab.subscribe.solutions;

import java.util.List;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

final class NextReaderAnswers {
    private NextReaderAnswers() {}

    @AlsoRight
    public static class WorkedOut extends NextReader {
        private final List<Long> batch = List.of(0L, 1L, 2L, 3L);

        @Override
        public long afterCommitWithNoArguments() {
            return afterCommittingTheLastOffset() + 1;
        }

        @Override
        public long afterCommittingTheLastOffset() {
            return batch.get(batch.size() - 1);
        }
    }

    @Wrong("did not start at 2")
    public static class ThinksTheConsumerTracksProgress extends NextReader {
        @Override
        public long afterCommitWithNoArguments() {
            return 2;
        }
    }

    @Wrong("When does auto.offset.reset apply")
    public static class ThinksEarliestAlwaysRewinds extends NextReader {
        @Override
        public long withEarliestAfterACommit() {
            return 0;
        }
    }
}

package kafkalab.subscribe.solutions;

import kafkalab.subscribe.exercises.NextReaderExercise;

public class NextReader implements NextReaderExercise.Prediction {
    @Override
    public long afterCommitWithNoArguments() {
        return 4; // The whole batch is committed, so 2 and 3 are lost.
    }

    @Override
    public long afterCommittingTheLastOffset() {
        return 3; // A commit names the next record to read, so 3 is repeated.
    }

    @Override
    public long withEarliestAfterACommit() {
        return 6; // The reset is only for a group with no usable commit.
    }
}

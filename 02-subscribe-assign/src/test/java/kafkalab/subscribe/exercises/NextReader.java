package kafkalab.subscribe.exercises;

/**
 * One partition holds offsets 0 to 9. Each question starts afresh, with a new group and auto-commit off. Replace each
 * -1 with your prediction: the check plays the scene on the broker and compares.
 */
public class NextReader implements NextReaderExercise.Prediction {
    /**
     * A poll returns offsets 0 to 3. The consumer processes 0 and 1, calls {@code commitSync()} with no arguments, and
     * closes. What is the first offset that the group's next member reads?
     */
    @Override
    public long afterCommitWithNoArguments() {
        return -1;
    }

    /**
     * A consumer processes offsets 0 to 3, commits {@code new OffsetAndMetadata(lastRecord.offset())}, and closes. What
     * is the first offset that the next member reads?
     */
    @Override
    public long afterCommittingTheLastOffset() {
        return -1;
    }

    /**
     * The group has committed 6. A new member has {@code auto.offset.reset=earliest}. What is the first offset that it
     * reads?
     */
    @Override
    public long withEarliestAfterACommit() {
        return -1;
    }
}

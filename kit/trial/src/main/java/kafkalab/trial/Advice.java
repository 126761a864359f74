package kafkalab.trial;

/**
 * What usually lies behind a finding. The lab sees a consumer only from outside, so the cause is a likely one.
 *
 * @param experiment the words after {@code lab run} for the experiment that explains it
 */
public record Advice(String cause, String fix, String experiment) {
    public static Advice on(Finding.Kind finding, Scenario scenario) {
        return switch (finding) {
            case LOST -> onLoss(scenario);
            case NEVER_REACHED -> onStandstill(scenario);
            case SKIPPED ->
                new Advice(
                        "A record that cannot succeed is logged and passed over, or an exception ends the loop and"
                                + " close() commits past it.",
                        "Write it to KAFKA_DEAD_LETTER_TOPIC, wait until the broker has it, and only then commit."
                                + " If you have such a topic under another name, give that as --dead-letter-topic.",
                        "1 dead-letters");
            case GOOD_DEAD_LETTER ->
                new Advice(
                        "After some failures or a timeout any record becomes a dead letter, though the fault was the"
                                + " service's. A long outage would move the whole topic there.",
                        "Make a dead letter only of a record that can never succeed, such as one that gets 422."
                                + " Retry the others for as long as it takes.",
                        "4 dead-letters");
            case OUT_OF_ORDER ->
                new Advice(
                        "Records go to threads or promises with no regard to their keys, or a partition is handed"
                                + " over with a commit past work that is still running.",
                        "Start a key's next record only when the last is done, and commit only finished work. If"
                                + " order does not matter to you, run the trial with --unordered.",
                        "4 hot-key");
            case ABORTED ->
                new Advice(
                        "The consumer reads with isolation.level=read_uncommitted, the Java client's default.",
                        "Set isolation.level=read_committed.",
                        "5 kafka-transaction");
        };
    }

    private static Advice onLoss(Scenario scenario) {
        return switch (scenario) {
            case OUTAGE, POISON ->
                new Advice(
                        "When a call fails, the consumer gives up on the record and commits past it: its retries ran"
                                + " out, the error was swallowed, or close() committed the rest of the batch.",
                        "Retry until the call succeeds, or exit without committing. Turn auto-commit off.",
                        "2 commit-sync");
            case DEPLOY, REBALANCE, FREEZE ->
                new Advice(
                        "When it stops or gives up a partition, the consumer commits all that poll returned, and"
                                + " drops the records that it has not done. Auto-commit does that in close().",
                        "Finish the batch first, or turn auto-commit off and commit only what is done.",
                        "3 clean-stop");
            case NEW_PARTITION ->
                new Advice(
                        "The group has no commit in a new partition, and auto.offset.reset=latest, the usual"
                                + " default, starts it at the end.",
                        "Set auto.offset.reset=earliest. In KafkaJS that is fromBeginning: true.",
                        "2 late-subscriber");
            default ->
                new Advice(
                        "A record is committed before it is done: by auto-commit while another thread or a promise"
                                + " has it, by a client that commits in the background, or with a later offset.",
                        "Commit, or store an offset, only when that record and all before it are done.",
                        "4 auto-commit");
        };
    }

    private static Advice onStandstill(Scenario scenario) {
        return switch (scenario) {
            case POISON ->
                new Advice(
                        "A record that can never succeed is tried for ever, or ends the process at every start.",
                        "Write it to KAFKA_DEAD_LETTER_TOPIC, wait until the broker has it, and go on.",
                        "1 poison-pill");
            case NEW_PARTITION -> onLoss(scenario);
            default ->
                new Advice(
                        "An exception, such as a refused commit, ended the poll loop while the process lived on. Or"
                                + " the consumer is only slower than the lab's patience.",
                        "Poll on after a refused commit, and let any other failure end the process, so that it is"
                                + " started again.",
                        "3 slow-handler");
        };
    }
}

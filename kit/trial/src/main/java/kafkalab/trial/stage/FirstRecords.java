package kafkalab.trial.stage;

import java.util.Optional;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.admin.GroupListing;

/** The start of every scenario, which shows that the consumer works at all, or says how far it got. For one thread. */
final class FirstRecords {
    private static final int LONGEST_QUOTE = 160;

    private final Stage stage;
    private final Candidate candidate;
    private boolean joined;

    FirstRecords(Stage stage, Candidate candidate) {
        this.stage = stage;
        this.candidate = candidate;
    }

    void await() {
        stage.orchestrator.start();
        for (int partition = 0; partition < Stage.PARTITIONS; partition++) {
            stage.writer.write(stage.writer.draft(partition, 1));
        }
        try {
            stage.await("its first records", this::areDoneOrInAnotherGroup);
        } catch (GaveUp e) {
            throw new GaveUp(whatWasMissing() + ", and " + e.getMessage());
        }
        if (!joined) {
            throw new GaveUp(whatWasMissing());
        }
    }

    private boolean areDoneOrInAnotherGroup() {
        joined = joined || !stage.group.members().isEmpty() || stage.group.hasCommitted();
        return stage.ledger.undone().isEmpty() && (joined || anotherGroup().isPresent());
    }

    private String whatWasMissing() {
        String stranger = stage.service.lastStranger();
        if (!joined) {
            return "it never joined group " + candidate.group()
                    + anotherGroup()
                            .map(name -> " (it joined " + name + ": give that as --group)")
                            .orElse("");
        } else if (!stranger.isEmpty()) {
            return "it called the service without a record's id ("
                    + stranger.substring(0, Math.min(stranger.length(), LONGEST_QUOTE)) + ")";
        }
        return "it joined its group, but did not call the service for the records of topic " + candidate.topic();
    }

    private Optional<String> anotherGroup() {
        return Deadline.get("the groups", stage.kafka.lab().admin().listGroups().all()).stream()
                .map(GroupListing::groupId)
                .filter(name -> !name.equals(candidate.group()))
                .findFirst();
    }
}

package kafkalab.oldvsnew.experiments.exactlyonce;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

@LabTest
class ExactlyOnceExperimentsTest {
    @Test
    void aCommitBeforeTheWorkLosesTheRestOfTheBatch(Lab lab) {
        var seen = Narrated.run(new KillMidBatch(CommitTime.BEFORE), lab);

        assertThat(Narrated.text(seen)).contains("The balance is 36, and should be 55. Lost: [9, 10].");
        assertThat(seen.payments().repeated()).isEmpty();
        assertThat(verdict(lab).offsets(Problem.Kind.LOST)).containsExactly(8L, 9L);
    }

    @Test
    void aCommitAfterTheWorkRepeatsTheStartOfTheBatch(Lab lab) {
        var seen = Narrated.run(new KillMidBatch(CommitTime.AFTER), lab);

        assertThat(Narrated.text(seen)).contains("The balance is 76, and should be 55. Applied twice: [6, 7, 8].");
        assertThat(verdict(lab)).hasToString("10 records processed, none lost, 3 repeated after a handover");
    }

    @Test
    @Claim("exactly-once-transaction")
    void oneSqlTransactionNeitherLosesNorRepeats(Lab lab) {
        var seen = Narrated.run(new KillMidBatch(CommitTime.TOGETHER), lab);

        assertThat(Narrated.text(seen)).contains("The balance is 55, as it should be.");
        assertThat(seen.payments().applied()).isEqualTo(seen.payments().sent());
        assertThat(verdict(lab)).hasToString("10 records processed, none lost, none repeated");
    }

    @Test
    @Claim("exactly-once-transaction")
    void aZombiesBatchIsRolledBack(Lab lab) {
        var seen = Narrated.run(new Zombie(), lab);

        assertThat(seen.atTheStall()).isEqualTo(15);
        assertThat(seen.afterB()).isEqualTo(55);
        assertThat(seen.lateBatch()).isEqualTo(Outcome.FENCED);
        assertThat(Narrated.text(seen)).contains("0 payments counted twice. The balance is 55, as it should be.");
    }

    @BothProtocols
    @Claim("exactly-once-transaction")
    void aKafkaTransactionIsExactlyOnceOnlyForReadCommitted(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new KafkaTransaction(mode), lab);

        assertThat(seen.afterAbort()).isEmpty();
        assertThat(seen.afterCommit()).contains(3L);
        assertThat(seen.refusal()).contains("ProducerFencedException");
        assertThat(seen.readCommitted())
                .extracting(ConsumerRecord::value)
                .containsExactly("invoice-0", "invoice-1", "invoice-2");
        assertThat(Narrated.text(seen)).contains("3 with read_committed, and 6 with read_uncommitted");
    }

    private static Verdict verdict(Lab lab) {
        return lab.histories().get(0).check();
    }
}

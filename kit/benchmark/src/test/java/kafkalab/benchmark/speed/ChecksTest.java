package kafkalab.benchmark.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** A fast run counts only if it was right, so the checks are shown to catch a wrong one. */
class ChecksTest {
    private static final Stamp FIRST = new Stamp(0, 7, 0, 0, 0);
    private static final Stamp SECOND = new Stamp(1, 7, 1, 0, 0);

    @Test
    void aRecordThatStartsBeforeItsPredecessorHasFinishedFailsTheRun() {
        Tally tally = new Tally(2, 8, true);
        tally.started(FIRST);
        tally.started(SECOND);

        assertThatThrownBy(tally::await).hasMessage("Record 1 started out of its key's order.");
    }

    @Test
    void aRepeatCannotStandInForAMissingRecord() {
        Tally tally = new Tally(2, 8, false);
        for (int i = 0; i < 2; i++) {
            tally.started(FIRST);
            tally.finished(FIRST);
        }

        assertThatThrownBy(tally::await).hasMessage("Record 0 was handled twice.");
    }

    @Test
    void aReplayByTheNextOwnerCountsAsRepeats() {
        Ledger ledger = new Ledger();
        ledger.take("A", Ledger.line(FIRST, 1));
        ledger.take("A", Ledger.line(SECOND, 2));
        ledger.take("B", Ledger.line(FIRST, 3));
        ledger.take("B", Ledger.line(SECOND, 4));

        assertThat(ledger.result(2)).containsEntry(Metric.REPEATS, 2.0).containsEntry(Metric.LOST, 0.0);
    }

    @Test
    void aRecordThatNobodyFinishedCountsAsLost() {
        Ledger ledger = new Ledger();
        ledger.take("A", Ledger.line(SECOND, 1));
        ledger.take("B", Ledger.line(SECOND, 2));

        assertThat(ledger.result(2)).containsEntry(Metric.LOST, 1.0);
    }

    @Test
    void aRecordThatOvertakesAnotherAcrossAHandoverFailsTheRun() {
        Ledger ledger = new Ledger();
        ledger.take("A", Ledger.line(FIRST, 2));
        ledger.take("B", Ledger.line(SECOND, 1));

        assertThatThrownBy(() -> ledger.result(2)).hasMessage("Record 1 of key 7 overtook another.");
    }
}

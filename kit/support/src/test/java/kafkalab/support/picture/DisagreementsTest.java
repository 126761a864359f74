package kafkalab.support.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.history.Script;
import org.junit.jupiter.api.Test;

class DisagreementsTest {
    private static final String LOSES_TWO = "P produced 0-3; A did 0-1; A committed 4";
    private static final String REPEATS_ONE = "P produced 0; A assigned; A did 0; A revoked; B assigned; B did 0";

    @Test
    void aLossMustBeInTheTextWithItsNumbers() {
        assertThat(between(LOSES_TWO, "=> 4 records succeeded."))
                .containsExactly(
                        "script: only the chart says that offsets 2-3 of partition 0 were committed but never processed");
        assertThat(between(LOSES_TWO, "=> 12 records were lost.")).hasSize(1);
        assertThat(between(LOSES_TWO, "=> 2 records were lost.")).isEmpty();
        assertThat(between(LOSES_TWO, "=> Lost: 2-3.")).isEmpty();
    }

    @Test
    void aRepeatMustBeInASentenceOrATable() {
        assertThat(between(REPEATS_ONE, "step  lost  repeated", "----  ----  --------", "one   1     0"))
                .hasSize(1);
        assertThat(between(REPEATS_ONE, "step  lost  repeated", "----  ----  --------", "one   0     1"))
                .isEmpty();
        assertThat(between(REPEATS_ONE, "=> 1 record ran twice.")).isEmpty();
    }

    @Test
    void aVerdictOrATimeAxisInTheTextMustBeThatOfAChart() {
        String steps = "P produced 0-1; A did 0-1";
        List<String> ofAnEarlierMoment = Lanes.workers(Script.of("A did 0").events());

        assertThat(between(steps, "Checker: 1 records processed, none lost, none repeated"))
                .hasSize(1);
        assertThat(between(steps, ofAnEarlierMoment.toArray(String[]::new)))
                .containsExactly("The text has the length 1 ms, and the charts [3 ms]");
    }

    @Test
    void onlyAnEvictedOrDeadMemberSharesAPartition() {
        assertThat(between("A assigned; B assigned")).containsExactly("script: A and B own partition 0 at once");
        assertThat(between("A assigned; B assigned; A evicted")).isEmpty();
    }

    @Test
    void whoeverWorksHasABand() {
        assertThat(between("P produced 0; A did 0; B assigned"))
                .containsExactly("script: A works on partition 0 with no band");
    }

    private static List<String> between(String steps, String... printed) {
        return Disagreements.between(List.of(printed), List.of(Script.of(steps)));
    }
}

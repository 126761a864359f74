package kafkalab.support.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafkalab.support.history.Script;
import kafkalab.support.picture.Chart.Box;
import kafkalab.support.picture.Chart.Mark;
import kafkalab.support.picture.Chart.Text;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void rebalancesCommitsAndCrashesAreMarked() {
        Chart chart = chart("A assigned; A did 0; A committed 1; A crashed; B assigned; B evicted");

        assertThat(chart.marks())
                .map(mark -> mark.cssClass() + ": " + mark.tip())
                .containsExactlyInAnyOrder(
                        "rebalance: At 0.0 ms: A was assigned partition 0.",
                        "commit: A committed 1, the next offset to read, at 3.0 ms.",
                        "crash: At 4.0 ms: A crashed.",
                        "rebalance: At 5.0 ms: B was assigned partition 0.",
                        "crash: At 6.0 ms: B found that it had lost partition 0.");
    }

    @Test
    void lostAndRepeatedRecordsAreDrawnAndNamed() {
        Chart chart = chart("P produced 0-3; A did 0-1 k; A revoked; B assigned; B/w1 did 1 k; B committed 4");

        assertThat(boxes(chart, "lost")).hasSize(2);
        assertThat(boxes(chart, "repeated").get(0).tip())
                .isEqualTo("Offset 1 of partition 0, key \"k\": processed again."
                        + " B ran it on thread w1, from 6.0 ms for 1.0 ms.");
        assertThat(chart.texts()).map(Text::text).contains("offsets 2-3 lost", "offset 1 repeated");
        assertThat(chart.findings()).containsExactly("offsets 2-3 of partition 0 were committed but never processed");
    }

    @Test
    void aCommitLiesBetweenTheLastOffsetDoneAndTheNext() {
        Chart chart = chart("A did 0; A committed 1; A did 1");
        Box done = boxes(chart, "finished").get(0);
        Box next = boxes(chart, "finished").get(1);
        Mark commit = chart.marks().get(0);

        assertThat(commit.x()).isBetween(done.x() + done.width(), next.x());
        assertThat(commit.y()).isBetween(next.y() + next.height(), done.y());
    }

    @Test
    void twoMembersThatBothThinkTheyOwnAPartitionDoNotHideEachOther() {
        List<Box> owners = boxes(chart("A assigned; B assigned; A evicted; B revoked"), "owner");

        assertThat(owners).hasSize(2);
        assertThat(owners.get(1).y())
                .isGreaterThan(owners.get(0).y() + owners.get(0).height());
    }

    @Test
    void aSlowFirstRunIsNotTheRepeatAndDoesNotHideIt() {
        Chart chart = chart("A started 0; B did 0; A finished 0");

        assertThat(chart.boxes()).map(Box::cssClass).containsSubsequence("finished", "repeated", "plot");
        assertThat(boxes(chart, "repeated"))
                .allSatisfy(box -> assertThat(box.tip()).contains("B ran it"));
    }

    @Test
    void aLongHistoryMakesFewShapesAndKeepsItsOneLostRecord() {
        Chart chart = chart("P produced 25000; A did 0-24999; A did 25001-50000; A committed 50001");

        assertThat(chart.summary()).startsWith("100,002 events");
        assertThat(chart.boxes()).hasSizeLessThan(1_000);
        assertThat(boxes(chart, "lost"))
                .singleElement()
                .extracting(Box::tip)
                .asString()
                .contains("offset 25000 ");
        assertThat(chart.boxes()).allSatisfy(box -> {
            assertThat(box.x() + box.width()).isLessThan(chart.width());
            assertThat(box.y() + box.height()).isLessThan(chart.height());
        });
    }

    @Test
    void aPartitionWithAProblemIsNeverAmongThoseLeftOut() {
        Chart chart = chart(IntStream.range(0, 20)
                .mapToObj(n -> "partition " + n + "; A did 0")
                .collect(Collectors.joining(";", "", "; P produced 1; A committed 2")));

        assertThat(chart.texts()).map(Text::text).contains("offset 1 lost", "partitions not drawn: 8");
        assertThat(chart.names()).map(Text::text).contains("partition 19");
    }

    @Test
    void aHistoryOfOneEventHasAChartAndOneWithNoConsumerHasNone() {
        assertThat(chart("A crashed").marks()).hasSize(1);
        assertThat(Chart.of(Script.of("P produced 0-9"))).isEmpty();
    }

    @Test
    void aMemberKeepsItsColourWhoeverJoinsFirst() {
        assertThat(boxes(chart("B assigned; B revoked; A assigned"), "owner"))
                .map(Box::cssClass)
                .containsExactly("owner tint-1", "owner tint-0");
    }

    @Test
    void aThreadsLaneNamesThePartitionIfThereAreSeveral() {
        assertThat(chart("A did 91; partition 1; A did 91").texts())
                .map(Text::text)
                .contains("p0:91", "p1:91");
    }

    @Test
    void theLegendExplainsBandsTheStaircaseAndTheShadedArea() {
        assertThat(chart("A assigned; A did 0; A committed 1").legend())
                .map(Chart.Key::cssClass)
                .contains("owner", "staircase", "committed");
    }

    @Test
    void theTableListsEachAttemptAndEachLossByOffset() {
        Chart chart = chart("P produced 0-2; A did 2; A started 0; A failed 0; A did 0; A committed 3");

        assertThat(chart.records().rows())
                .map(row -> row.offset() + " " + row.outcome())
                .containsExactly("0 failed", "0 processed", "1 lost", "2 processed");
    }

    @Test
    void aTableThatIsCutKeepsWhatWentWrong() {
        RecordTable table = chart("A did 0-1999; A did 1999").records();

        assertThat(table.leftOut()).isEqualTo(1_001);
        assertThat(table.rows()).last().extracting(RecordTable.Row::outcome).isEqualTo("processed again");
    }

    private static Chart chart(String steps) {
        return Chart.of(Script.of(steps)).orElseThrow();
    }

    private static List<Box> boxes(Chart chart, String cssClass) {
        return chart.boxes().stream()
                .filter(box -> box.cssClass().startsWith(cssClass))
                .toList();
    }
}

package kafkalab.support.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.History;
import kafkalab.support.history.Script;
import org.junit.jupiter.api.Test;

class TerminalPicturesTest {
    @Test
    void ownersShowHandoversGapsAndCrashes() {
        History history = Script.of("A assigned; A revoked; B assigned; B crashed; C assigned; C committed 0");

        List<String> lines = Lanes.owners(history.events());

        assertThat(lines.get(0)).matches("partition 0 {2}A+\\|\\.+B+!\\.+C+");
        assertThat(lines.get(1)).matches(" +0 +5 ms");
    }

    @Test
    void longMemberNamesGetLettersAndAKey() {
        List<String> lines = Lanes.owners(
                Script.of("left assigned; left revoked; right assigned").events());

        assertThat(lines.get(0)).matches("partition 0 {2}A+\\|\\.+B");
        assertThat(lines.get(2)).startsWith("A left   B right");
    }

    @Test
    void workersShowOffsetsFailuresAndWorkThatNeverEnded() {
        History history = Script.of("A/w10 started 7; A/w2 started 8; A/w2 failed 8; A/w2 did 9; A committed 7");

        List<String> lines = Lanes.workers(history.events());

        assertThat(lines.get(0)).matches("w2 +\\.+8=+x\\.+9=+\\.+");
        assertThat(lines.get(1)).matches("w10 +7=+");
    }

    @Test
    void recordsThatFollowEachOtherAreSetApartByASpace() {
        History history = new History("back to back");
        for (int offset = 0; offset < 20; offset++) {
            history.add(new Event(offset, Kind.STARTED, "A", "w", Script.FIRST_PARTITION, offset, null));
            history.add(new Event(offset + 1, Kind.FINISHED, "A", "w", Script.FIRST_PARTITION, offset, null));
        }

        String lane = Lanes.workers(history.events()).get(0);

        assertThat(lane.replaceAll("[=.]", ""))
                .isEqualTo(
                        "w  " + IntStream.range(0, 20).mapToObj(String::valueOf).collect(Collectors.joining(" ")));
    }

    @Test
    void aThreadsLaneNamesThePartitionIfThereAreSeveral() {
        List<String> lines =
                Lanes.workers(Script.of("A did 91; partition 1; A did 91").events());

        assertThat(lines.get(0)).matches("main +p0:91=+\\.+p1:91=+\\.");
    }

    @Test
    void threadsAreGroupedByMemberAndLoseTheirGroupId() {
        History history = Script.of("B/w1 did 0; A/pool-lab-shop-0a1b2c3d-w10 did 1; A/w9 finished 2");

        assertThat(Lanes.workers(history.events()).subList(0, 3))
                .map(line -> line.substring(0, 5).strip())
                .containsExactly("A w9", "A w10", "B w1");
    }

    @Test
    void theStripMarksEachStateAndTheCommitPoint() {
        History history = Script.of("P produced 0-5; P produced 7-8; A did 0-1; A did 1; A started 3; A committed 4");

        assertThat(OffsetStrip.draw(history.events(), Script.FIRST_PARTITION).subList(1, 3))
                .map(line -> line.substring("offset  ".length()))
                .containsExactly("#2Lr.. ..", "    ^ committed 4");
    }

    @Test
    void oneLostRecordShowsAmongThousands() {
        History history = Script.of("P produced 4000; A did 0-3999; A did 4001-7999; A committed 8000");

        List<String> lines = OffsetStrip.draw(history.events(), Script.FIRST_PARTITION);

        assertThat(lines.get(1).strip()).isEqualTo("#".repeat(40) + "L" + "#".repeat(39));
        assertThat(lines.get(3)).endsWith("(100 offsets a column)");
    }

    @Test
    void everyPictureFitsAHundredColumns() {
        String longName = "a-consumer-thread-with-a-very-long-name-";
        History history = Script.of(IntStream.range(0, 30)
                .mapToObj(n -> "partition " + n + "; " + longName + n + " assigned; A/" + longName + n + " did 1")
                .collect(Collectors.joining(";", "A did 9000000000-9000000200; A did 9000000000; ", "")));
        Narrator out = Narrator.silent();

        out.owners(history);
        out.workers(history);
        out.offsets(history, Script.FIRST_PARTITION);

        assertThat(out.takeTranscript())
                .contains("  and 18 more")
                .anyMatch(line -> line.matches(" {2}offset {2}1( +\\d{10})+"))
                .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(100));
    }

    @Test
    void anEmptyHistorySaysSo() {
        assertThat(Lanes.owners(List.of())).containsExactly("(nothing to draw)");
        assertThat(OffsetStrip.draw(List.of(), Script.FIRST_PARTITION)).containsExactly("(no records in partition 0)");
    }
}

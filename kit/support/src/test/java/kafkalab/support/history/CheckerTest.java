package kafkalab.support.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each row is a case, its history, and all that the checker may find in it. */
class CheckerTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a commit passes unread records    | P produced 0-4; A did 0-1; A committed 5 | LOST 2-4
            a commit passes a failed record   | A started 0; A failed 0; A did 1; A committed 2 | LOST 0
            a crash after an early commit     | A started 0; A committed 1; A crashed; B assigned; B did 1 | LOST 0
            the producer hears last           | A committed 1; P produced 0 | LOST 0
            the run ends early                | P produced 0-4; A did 0-1; A committed 2 | UNPROCESSED 2-4
            nothing is ever committed         | P produced 0-1 | UNPROCESSED 0-1
            some lost and some still waiting  | P produced 0-3; A committed 2 | LOST 0-1 + UNPROCESSED 2-3
            a commit passes running work      | A started 0; A did 1; A committed 2; A finished 0 | COMMITTED_AHEAD 0
            a commit passes queued work       | A committed 2; A did 0-1 | COMMITTED_AHEAD 0-1
            a commit goes back                | A did 0-4; A committed 5; A committed 3 | COMMITTED_BACKWARDS 3
            an old owner rewinds the new one  | A assigned; A did 0; A revoked; B assigned; B did 1; B committed 2; \
                                                A committed 1 | COMMITTED_BACKWARDS 1
            a new owner rewinds the old one   | A did 0-1; A committed 2; A revoked; B assigned; B committed 1 \
                                              | COMMITTED_BACKWARDS 1
            one owner repeats a record        | A assigned; A did 0-2; A did 1 | DUPLICATED 1
            a commit is not a handover        | A did 0; A committed 1; A did 0 | DUPLICATED 0
            a key runs backwards              | A did 1 k; A did 0 k | REORDERED 0
            a key runs backwards over owners  | A did 1 k; A revoked; B assigned; B did 0 k | REORDERED 0
            a replay runs backwards           | A did 0-1 k; A revoked; B assigned; B did 1 k; B did 0 k | REORDERED 0
            a key runs twice at once          | A started 0 k; A started 1 k; A finished 0 k; A finished 1 k \
                                              | OVERLAPPING 1
            an overlap ends with its last run | A started 0-1 k; A finished 0 k; A started 2 k; A finished 1-2 k; \
                                                A did 3 k | OVERLAPPING 1-2
            a record overlaps its own replay  | A assigned; A started 0 k; A revoked; A assigned; A started 0 k; \
                                                A finished 0 k; A failed 0 k | OVERLAPPING 0
            """)
    void namesWhatWentWrongAndNothingElse(String name, String steps, String expected) {
        String found = check(steps).problems().stream()
                .map(problem -> problem.kind() + " " + Ranges.of(problem.offsets()))
                .collect(Collectors.joining(" + "));

        assertThat(found).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a plain run                    | P produced 0-2; A assigned; A did 0-2 k; A committed 3 | 3 | 0
            gaps between offsets           | A did 4; A did 2; A did 6; A did 0; A committed 7 | 4 | 0
            the same commit twice          | A did 0; A committed 1; A committed 1 | 1 | 0
            a retry                        | A started 0 k; A failed 0 k; A did 0-1 k | 2 | 0
            different keys out of order    | A started 0 j; A did 1 k; A finished 0 j | 2 | 0
            null keys out of order         | A started 0; A did 1; A finished 0 | 2 | 0
            one key in two partitions      | A started 5 k; partition 1; A did 0 k; partition 0; A finished 5 k | 2 | 0
            a replay after a revoke        | A assigned; A did 0-2 k; A revoked; B assigned; B did 0-2 k | 3 | 3
            a replay after an eviction     | A assigned; A did 0-1 k; B assigned; B did 0-1 k; A evicted | 2 | 2
            a replay after a crash         | A did 0 k; A started 1 k; A crashed; B did 0-1 k | 2 | 1
            a restart under the same name  | A did 0 k; A started 1 k; A crashed; A did 0-1 k | 2 | 1
            the partition comes back       | A assigned; A did 0-1 k; A revoked; A assigned; A did 0-1 k | 2 | 2
            an old owner finishes late     | A assigned; A started 0 k; B assigned; B did 0-1 k; A finished 0 k | 2 | 1
            late work, then its replay     | A assigned; A started 0 k; A revoked; A assigned; A finished 0 k; \
                                             A did 0 k | 1 | 1
            late news of an older commit   | A assigned; A did 0; B assigned; B did 1; B committed 2; A committed 1 \
                                           | 2 | 0
            """)
    void allowsWhatAtLeastOnceAllows(String name, String steps, long finished, long replays) {
        Verdict verdict = check(steps);

        assertThat(verdict.problems()).isEmpty();
        assertThat(verdict.finished()).isEqualTo(finished);
        assertThat(verdict.replays()).isEqualTo(replays);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A did 0-59; A committed 100",
                "A did 0-59",
                "A committed 100",
                "P produced 0; A did 0; partition 1; A did 0-59; A committed 100"
            })
    void aHistoryThatDoesNotKnowWhatWasProducedNeverSaysNoneLost(String steps) {
        Verdict verdict = Script.of(steps).check();

        assertThat(verdict.isClean()).isFalse();
        assertThat(verdict.toString()).doesNotContain("none lost").contains("what was produced");
    }

    @Test
    void anEmptyHistoryDoesNotSayNoneLostEither() {
        assertThat(new History("empty").check()).hasToString("no record was produced or processed");
    }

    @Test
    void problemsOfOneKindAreListedByTopicAndThenByPartition() {
        List<TopicPartition> inOrder = Stream.of("audit", "orders", "refunds")
                .flatMap(topic -> Stream.of(1, 2, 16).map(number -> new TopicPartition(topic, number)))
                .toList();
        List<Event> events = inOrder.stream()
                .map(partition -> new Event(0, Event.Kind.PRODUCED, "P", "main", partition, 0, null))
                .toList();

        assertThat(HistoryChecker.check(events).problems())
                .extracting(Problem::partition)
                .isEqualTo(inOrder);
    }

    @Test
    void tellsTheWorstProblemFirstInPlainWords() {
        Verdict verdict = check("A did 1 k; A did 0 k; partition 2; P produced 17-19; A committed 20");

        assertThat(verdict.toString().lines())
                .containsExactly(
                        "offsets 17-19 of partition 2 were committed but never processed",
                        "offset 0 of partition 0 was finished after a later record of the same key");
        assertThat(verdict.ignoring(Problem.Kind.LOST).offsets(Problem.Kind.REORDERED))
                .containsExactly(0L);
        assertThat(verdict.ignoring(Problem.Kind.LOST, Problem.Kind.REORDERED).isClean())
                .isTrue();
    }

    /** Most scripts leave out the producer, to be short. */
    private static Verdict check(String steps) {
        return Script.of(steps).check().ignoring(Problem.Kind.UNACCOUNTED);
    }
}

package kafkalab.support.history;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.IntStream;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final History history = new History("test");

    @Test
    void eventsCrossFromAChildUnchanged() {
        List<Event> events = Script.of("A/w1 did 7 a ?%+Тест; A did 8; A did 9 ?; A committed 10; A crashed")
                .events();

        assertThat(printed(events)).allMatch(history::accept);
        assertThat(history.events()).isEqualTo(events);
    }

    @Test
    void aLineThatAKillCutShortIsNotAnEvent() {
        String line = printed(Script.of("A started 1234 key").events()).get(0);

        assertThat(IntStream.range(0, line.length())).noneMatch(length -> history.accept(line.substring(0, length)));
    }

    @Test
    void workThatThrowsIsRecordedAsFailed() {
        assertThatIllegalStateException()
                .isThrownBy(() -> history.member("A").process(record(0, "k"), () -> {
                    throw new IllegalStateException();
                }));

        assertThat(history.events()).extracting(Event::kind).containsExactly(Kind.STARTED, Kind.FAILED);
    }

    @Test
    void equalByteArraysAreOneKey() {
        history.member("A").processed(record(1, new byte[] {1, 2}));
        history.member("A").processed(record(0, new byte[] {1, 2}));

        assertThat(history.check().offsets(Problem.Kind.REORDERED)).containsExactly(0L);
    }

    @Test
    void longListsOfOffsetsAreCutShort() {
        assertThat(Ranges.of(List.of(25, 3, 18, 17, 19, 18))).isEqualTo("3, 17-19, 25");
        assertThat(Ranges.of(IntStream.range(0, 100).mapToObj(n -> 2 * n).toList()))
                .isEqualTo("0, 2, 4, 6, 8, 10, 12, 14 and 92 more");
    }

    private static List<String> printed(List<Event> events) {
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        events.forEach(History.printingTo(new PrintStream(pipe, true, US_ASCII))::add);
        return pipe.toString(US_ASCII).lines().toList();
    }

    private static ConsumerRecord<Object, String> record(long offset, Object key) {
        return new ConsumerRecord<>("orders", 0, offset, key, "value");
    }
}

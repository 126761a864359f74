package kafkalab.trial.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.trial.stage.TrialRecord.Nature;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class ServiceTest {
    private final History history = new History("test");
    private final Ledger ledger = new Ledger(history);
    private final Service service = new Service(ledger);
    private final List<Integer> answers = new ArrayList<>();

    @Test
    void aRecordIsFoundInThePathTheQueryAHeaderOrTheBody() throws IOException, InterruptedException {
        List<Integer> ids = List.of(good(0).id(), good(1).id(), good(2).id(), good(3).id());
        TrialRecord notSent = good(4);
        try (ServicePort port = new ServicePort(service, "A")) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create(port.url() + "/orders/" + ids.get(0) + "?q=%22%28" + ids.get(1) + "%22"))
                    .header("Idempotency-Key", "order-" + ids.get(2))
                    .PUT(BodyPublishers.ofString("{\"wrapped\":\"{\\\"id\\\":" + ids.get(3) + "}\"}"))
                    .build();

            assertThat(HttpClient.newHttpClient()
                            .send(request, BodyHandlers.ofString())
                            .statusCode())
                    .isEqualTo(200);
        }
        assertThat(ledger.undone()).containsExactly(notSent);
    }

    @Test
    void aBatchIsDoneInTheOrderOfItsOffsetsWhereverItNamesThem() {
        take(good(1), good(0));

        assertThat(history.events(Event.Kind.FINISHED)).map(Event::offset).containsExactly(0L, 1L);
    }

    @Test
    void oneBadRecordFailsItsWholeBatch() {
        take(good(0), written(1, Nature.REJECTED));

        assertThat(answers).containsExactly(422);
        assertThat(ledger.undone()).hasSize(2);
    }

    @Test
    void nothingIsDoneInAnOutage() {
        TrialRecord record = good(0);
        service.setDown(true);
        take(record);
        service.take("A", "GET /health", answers::add);

        assertThat(answers).containsExactly(503, 503);
        assertThat(service.refusals()).isEqualTo(1);
        assertThat(ledger.isDone(record)).isFalse();
    }

    @Test
    void aHeldRecordIsDoneWhenItIsReleasedAndNeverIfItIsDropped() {
        TrialRecord dropped = good(0);
        TrialRecord released = good(1);
        service.hold(List.of(dropped));
        take(dropped);
        service.dropHeld();
        service.hold(List.of(released));
        take(released);
        assertThat(answers).isEmpty();

        service.release();

        assertThat(answers).containsExactly(200);
        assertThat(ledger.undone()).containsExactly(dropped);
    }

    @Test
    void aDeadLetterFinishesABadRecordAndNotAGoodOne() {
        TrialRecord good = good(0);

        ledger.foundDeadLetter(good);
        ledger.foundDeadLetter(written(1, Nature.UNDECODABLE));

        assertThat(ledger.undone()).containsExactly(good);
    }

    @Test
    void outputIsCappedAndKeepsTheExceptionRatherThanItsFrames() {
        OutputTail tail = new OutputTail();
        String flood = "noise\n".repeat(1_000) + "Exception: no\n" + "\tat Frame\n".repeat(50) + "x".repeat(1_000_000);

        tail.read("A", new StringReader(flood));

        assertThat(tail.lines())
                .hasSize(OutputTail.MOST_LINES)
                .endsWith("A| Exception: no", "A| " + "x".repeat(OutputTail.LONGEST_LINE));
    }

    private void take(TrialRecord... batch) {
        service.take("A", List.of(batch).stream().map(TrialRecord::id).toList().toString(), answers::add);
    }

    private TrialRecord good(int offset) {
        return written(offset, Nature.GOOD);
    }

    private TrialRecord written(int offset, Nature nature) {
        TrialRecord record =
                new TrialRecord(Ledger.FIRST_ID + offset, new TopicPartition("orders", 0), offset, "k", nature);
        ledger.written(record);
        return record;
    }
}

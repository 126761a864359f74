package kafkalab.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A stop commits what was finished and nothing else. {@link Running#stop} checks that it is quick and leaves no thread. */
@LabTest
class ShutdownTest {
    @ParameterizedTest
    @EnumSource
    void aStopInTheMiddleOfABatchLeavesTheGroupAndTheNextStartDoesExactlyTheRest(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            List<String> values = service.send("order", 10);
            Gate gate = new Gate("order-4");
            try (Running running = service.start(gate)) {
                gate.awaitReached();
                running.beginToStop();
                gate.open();

                assertThat(running.stop()).isEmpty();
            }

            assertThat(service.memberIds()).isEmpty();
            assertThat(service.finished).contains("order-4");
            assertThatTheNextStartDoesExactlyTheRest(service, values);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatIsInterruptedAndReturnsHasNotFinished(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            List<String> values = service.send("order", 10);
            service.timeToStop = Duration.ofMillis(100);
            Gate neverOpens = new Gate("order-4");
            try (Running running = service.start(neverOpens)) {
                neverOpens.awaitReached();
            }

            assertThat(service.memberIds()).isEmpty();
            assertThat(service.finished).doesNotContain("order-4");
            assertThatTheNextStartDoesExactlyTheRest(service, values);
        });
    }

    private static void assertThatTheNextStartDoesExactlyTheRest(Service service, List<String> values) {
        try (Running next = service.start()) {
            service.awaitFinished(next, service.send("last", 1));
        }
        assertThat(service.finished).startsWith(values.toArray(String[]::new)).hasSize(values.size() + 1);
    }

    @ParameterizedTest
    @EnumSource
    void aStopTakesSecondsWhileTheNetworkIsSilent(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            service.send("order", 10);
            Gate gate = new Gate("order-4");
            try (CuttableNetwork network = service.behindANetwork();
                    Running running = service.start(gate)) {
                gate.awaitReached();
                network.silence();
                running.beginToStop();
                gate.open();

                var unused = running.stop(); // A loop may report that it could not commit, or leave.
                assertThat(service.memberIds()).as("the silence held").hasSize(1);
            }
        });
    }
}

package kafkalab.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The new topic is never shorter than the old, so no offset is out of range, and Kafka's client notices nothing. */
@LabTest
class TopicCreatedAgainTest {
    @BeforeEach
    void needsToDeleteTopics(Lab lab) {
        lab.requireLogDeletion();
    }

    @ParameterizedTest
    @EnumSource
    void withARecordInHand(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> replaceWithARecordInHand(service, false));
    }

    @ParameterizedTest
    @EnumSource
    void justBeforeAStop(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> replaceWithARecordInHand(service, true));
    }

    private static void replaceWithARecordInHand(Service service, boolean thenStop) {
        service.send("old", 20);
        Gate gate = new Gate("old-10");
        List<String> values;
        try (CuttableNetwork network = service.behindANetwork();
                Running running = service.start(gate)) {
            gate.awaitReached();
            values = replaceUnseen(service, network, 25);
            if (thenStop) {
                running.beginToStop();
            }
            gate.open();
            if (!thenStop) {
                assertThatItHandlesAllOrSaysWhy(service, running, values);
            }
            var unused = running.stop();
        }
        service.config.putAll(service.lab.connection());
        try (Running next = service.start()) {
            assertThatItHandlesAllOrSaysWhy(service, next, values);
        }
    }

    @ParameterizedTest
    @EnumSource
    void whileIdleAndWithAsManyRecordsAsBefore(PollLoop loop, Lab lab) {
        EachMode.run(loop, lab, service -> {
            service.send("old", 20);
            try (CuttableNetwork network = service.behindANetwork();
                    Running running = service.start()) {
                running.await(
                        "the commit",
                        () -> lab.groups().committed(service.group).containsValue(20L));

                assertThatItHandlesAllOrSaysWhy(service, running, replaceUnseen(service, network, 20));
            }
        });
    }

    /** In silence, so that no fetch finds the new topic while it is still short. */
    private static List<String> replaceUnseen(Service service, CuttableNetwork network, int records) {
        network.silence();
        service.createTheTopicAgain();
        List<String> values = service.send("new", records);
        network.restore();
        return values;
    }

    private static void assertThatItHandlesAllOrSaysWhy(Service service, Running running, List<String> values) {
        Deadline.until(
                "every record of the new topic, or a stop",
                () -> running.hasEnded() || service.finished.containsAll(values));
        if (running.hasEnded()) {
            Optional<Throwable> failure = running.stop();
            assertThat(failure).isPresent();
            assertThat(failure.get()).hasMessageContainingAll(service.topic, "created again");
        }
    }
}

package kafkalab.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every loop refuses at its start, and which of Kafka's defaults it replaces. */
@LabTest
class SafeSettingsTest {
    @ParameterizedTest
    @EnumSource
    void settingsThatLoseRecordsOrDeliverAbortedOnesAreRefused(PollLoop loop, Lab lab) {
        Service service = new Service(loop, GroupMode.CLASSIC_EAGER, lab);

        assertRefused(service, "enable.auto.commit", true, "enable.auto.commit");
        assertRefused(service, "enable.auto.commit", " TRUE ", "enable.auto.commit");
        assertRefused(service, "isolation.level", "read_uncommitted", "spring.kafka.consumer.isolation-level");
        assertRefused(service, "isolation.level", " read_uncommitted ", "spring.kafka.consumer.isolation-level");
        assertRefused(service, "group.id", " ", "group.id");
        assertThat(service.config).doesNotContainKey("group.id");
        assertRefused(service, "client.id", "shop", "group.id");
    }

    private static void assertRefused(Service service, String name, Object value, String named) {
        service.config.put(name, value);
        assertThatThrownBy(() -> service.start().close())
                .as("%s=%s", name, value)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(named);
        service.config.remove(name);
    }

    @ParameterizedTest
    @EnumSource
    void aNewGroupReadsFromTheStartAndSkipsAbortedRecords(PollLoop loop, Lab lab) {
        Service service = new Service(loop, GroupMode.CLASSIC_EAGER, lab);
        abortOneAndCommitOne(service);

        try (Running running = service.start()) {
            running.await(
                    "a commit past both transaction markers",
                    () -> lab.groups().committed(service.group).containsValue(4L));
        }

        assertThat(service.finished).containsExactly("committed");
    }

    @ParameterizedTest
    @EnumSource
    void abortedRecordsAreHandledIfTheCodeAsks(PollLoop loop, Lab lab) {
        Service service = new Service(loop, GroupMode.CLASSIC_EAGER, lab);
        abortOneAndCommitOne(service);
        service.config.put("isolation.level", "read_uncommitted");
        service.readUncommitted = true;

        try (Running running = service.start()) {
            service.awaitFinished(running, List.of("committed"));
        }

        assertThat(service.finished).containsExactly("aborted", "committed");
    }

    private static void abortOneAndCommitOne(Service service) {
        Map<String, Object> config = service.lab.connection();
        config.put("transactional.id", service.topic);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("a record", producer.send(new ProducerRecord<>(service.topic, "customer", "aborted")));
            producer.abortTransaction();
            producer.beginTransaction();
            Deadline.get("a record", producer.send(new ProducerRecord<>(service.topic, "customer", "committed")));
            producer.commitTransaction();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMissingTopicIsNotCreatedAndIsReadOnceItExists(PollLoop loop, Lab lab) {
        Service service = new Service(loop, GroupMode.CLASSIC_EAGER, lab);
        service.config.put("metadata.max.age.ms", 200);
        String missing = lab.topics().name("missing");

        try (Running running = service.startOn(missing, value -> {})) {
            // A classic member asks for its topics' metadata, which is what creates them, before it joins.
            running.await("the member to join", () -> lab.groups().isSettled(service.group, 1, 0));
            lab.topics().create(missing, 1, Map.of()); // Throws if the topic exists.
            lab.send(List.of(new ProducerRecord<>(missing, "first")));
            service.awaitFinished(running, List.of("first"));
        }

        assertThat(service.finished).containsExactly("first");
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatIsTooOldIsRefusedAtTheStart(PollLoop loop, Lab lab) {
        // The build copies kafka-clients 4.0 there. The first jar that has a class wins, so the newer one goes too.
        String classPath = Path.of("target", "old-client", "kafka-clients.jar").toAbsolutePath()
                + File.pathSeparator
                + System.getProperty("java.class.path").replaceAll("kafka-clients-[\\d.]+jar", "left-out");

        Service service = new Service(loop, GroupMode.CLASSIC_EAGER, lab);
        var task = new StartOnce(loop, service.config, service.topic, lab.folder());

        try (ChildJvm child = ChildJvm.of(task).classPath(classPath).start()) {
            assertThat(child.awaitLine("start: ")).contains("kafka-clients", "4.1");
        }
    }

    /** Prints what comes of starting a loop. */
    private record StartOnce(PollLoop loop, Map<String, Object> config, String topic, Path folder)
            implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            try {
                loop.start(new PollLoop.Setup(config, topic, folder, false, Duration.ZERO, value -> {}, value -> {}));
                System.out.println("start: accepted");
            } catch (Throwable refusal) {
                System.out.println("start: " + refusal.getMessage());
            }
        }
    }
}

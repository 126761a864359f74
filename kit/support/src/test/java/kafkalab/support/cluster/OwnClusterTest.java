package kafkalab.support.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.SampleData;
import kafkalab.support.Skipped;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.run.SampleLesson;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConfigResourcesOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the lab deletes its topics, which stops a broker on Windows")
class OwnClusterTest {
    private static final TopicPartition PAYMENTS = new TopicPartition("payments", 0);
    private static final String CONTENTS = "the topics and groups of the secured broker";

    private static SecuredBroker broker;
    private static Cluster cluster;

    @BeforeAll
    static void startAClusterThatIsInUse() throws IOException {
        broker = new SecuredBroker();
        cluster = open(Map.of());
        Admin admin = cluster.admin();
        Deadline.get(
                "a topic",
                admin.createTopics(List.of(new NewTopic("payments", 1, (short) 1)))
                        .all());
        new Lab(cluster, Narrator.silent()).topics().awaitReady("payments", 1);
        Deadline.get(
                "a commit",
                admin.alterConsumerGroupOffsets("billing", Map.of(PAYMENTS, new OffsetAndMetadata(7)))
                        .all());
    }

    @AfterAll
    static void stop() {
        cluster.close();
        broker.close();
    }

    @Test
    @ResourceLock(CONTENTS)
    void aLessonRunsPrintsNoSecretAndLeavesTheClusterAsItWas(@TempDir Path folder) throws IOException {
        Path report = folder.resolve("report.html");
        Path config = broker.commandConfig(Map.of("group.id", "billing", "basic.auth.user.info", "ann:other-s3cret"));

        String output = runFailingLesson(config, "read", "throw", "--verbose", "--report", report.toString());

        assertThat(output).contains("Running on your cluster", "=> Read caf", "ConsumerConfig values", "no luck");
        assertThat(output + Files.readString(report)).doesNotContain("s3cret");
        assertAsItWas();
    }

    @Test
    void aWrongPasswordGetsOneMessageThatDoesNotShowIt() throws IOException {
        Path config = broker.commandConfig(Map.of("sasl.jaas.config", SecuredBroker.jaas("wrong-s3cret")));

        assertThat(runFailingLesson(config, "read", "--verbose"))
                .containsOnlyOnce("Cannot log in to " + broker.address() + ": Authentication failed: Invalid username")
                .doesNotContain("s3cret", "read: What happens?");
    }

    static Stream<Arguments> mistakes() {
        String jaas = SecuredBroker.jaas("wrong-s3cret");
        return Stream.of(
                arguments(Map.of("sasl.jaas.config", jaas.replace(";", "")), "sasl.jaas.config is missing or cannot"),
                arguments(Map.of("sasl.jaas.config", jaas.replace("password=", "")), "sasl.jaas.config is missing"),
                arguments(Map.of("sasl.jaas.config", ""), "sasl.jaas.config is missing"),
                arguments(
                        Map.of(
                                "sasl.mechanism",
                                "SCRAM-SHA-256",
                                "sasl.jaas.config",
                                jaas.replace("plain.Plain", "scram.Scram")),
                        "enabled mechanisms are [PLAIN]"),
                arguments(Map.of("sasl.mechanism", "SCRAM-SHA-512"), "sasl.jaas.config names PlainLoginModule"),
                arguments(Map.of("sasl.mechanism", ""), "sasl.mechanism is GSSAPI by default"),
                arguments(Map.of("security.protocol", ""), "security.protocol is PLAINTEXT by default"),
                arguments(Map.of("security.protocol", "SSL"), "security.protocol is SSL"),
                arguments(Map.of("sasl.mechanism", "", "sasl.mechanisms", "PLAIN"), "no setting sasl.mechanisms"),
                arguments(
                        Map.of("sasl.jaas.config", "", "sasl.username", "ann", "sasl.password", "wrong-s3cret"),
                        "no setting sasl.password"),
                arguments(
                        Map.of(
                                "ssl.truststore.location",
                                "",
                                "ssl.truststore.password",
                                "",
                                "ssl.ca.location",
                                "a.pem"),
                        "no setting ssl.ca.location"),
                arguments(Map.of("sasl.mechanism", "plain"), "sasl.mechanism is written in capitals"),
                arguments(Map.of("sasl.mechanism", "\"PLAIN\""), "with no quotes"),
                arguments(Map.of("security.protocol", "TLS"), "Invalid value TLS for configuration security.protocol"),
                arguments(Map.of("ssl.truststore.location", "missing.p12"), "there is no file missing.p12"),
                arguments(
                        Map.of("ssl.truststore.password", "wrong-s3cret"),
                        "ssl.truststore.password or ssl.keystore.password is wrong"),
                arguments(
                        Map.of("ssl.truststore.location", "", "ssl.truststore.password", ""),
                        "unable to find valid certification path"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void aMistakeInTheSettingsIsNamedAndNoSecretIs(Map<String, String> changes, String message) {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> open(changes))
                .withMessageContaining(message)
                .withMessageNotContaining("s3cret");
    }

    @Test
    void aPemTruststoreIsToldItsTypeAndThenWorks() throws Exception {
        Map<String, String> pem = new HashMap<>(
                Map.of("ssl.truststore.location", broker.certificateAsPem().toString(), "ssl.truststore.password", ""));
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> open(pem))
                .withMessageContaining("ssl.truststore.type=PEM");

        pem.put("ssl.truststore.type", "PEM");
        try (Cluster own = open(pem)) {
            assertThat(own.address()).isEqualTo(broker.address());
        }
    }

    @Test
    void aTruststoreThatIsNoStoreIsNamed(@TempDir Path folder) throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "not a store at all");

        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> open(Map.of("ssl.truststore.location", notes.toString())))
                .withMessageContaining("ssl.truststore.location");
    }

    @Test
    void aFileThatAlsoHoldsAnotherClientsSettingsStillWorks() throws IOException {
        try (Cluster own = open(Map.of("sasl.mechanisms", "PLAIN", "ssl.ca.location", "ca.pem"))) {
            assertThat(own.address()).isEqualTo(broker.address());
        }
    }

    @Test
    void onlyConnectionSettingsAreTakenFromTheFile() throws IOException {
        Map<String, String> fromWork =
                Map.of("group.id", "billing", "transactional.id", "pay", "client.id", "shop", "bootstrap.servers", "-");

        try (Cluster own = open(fromWork)) {
            assertThat(own.connection()).isEqualTo(cluster.connection());
        }
    }

    @Test
    @ResourceLock(CONTENTS)
    void cleanupRemovesStaticMembersAndGroupSettingsAndSurvivesCtrlC() {
        Narrator out = Narrator.silent();
        try (Lab lab = new Lab(cluster, out)) {
            String topic = lab.topic("orders", 1);
            lab.topics().name("never-created");
            lab.group("never-used");
            lab.send(SampleData.roundRobin(topic, 1, 1));
            leaveAStaticMember(lab, topic, GroupMode.CLASSIC_EAGER, lab.group("classic"));
            String group = lab.group("configured");
            lab.groups().configure(group, Map.of("consumer.session.timeout.ms", "50000"));
            leaveAStaticMember(lab, topic, GroupMode.KIP_848, group);
            assertThatExceptionOfType(Skipped.class).isThrownBy(() -> lab.requireLabBroker("needs quick timeouts"));
            Thread.currentThread().interrupt();
        }

        assertThat(Thread.interrupted()).isTrue();
        assertThat(out.takeTranscript()).isEmpty();
        assertAsItWas();
    }

    private static void leaveAStaticMember(Lab lab, String topic, GroupMode mode, String group) {
        Map<String, Object> config = lab.connection();
        config.putAll(mode.settings());
        config.putAll(Map.of("group.id", group, "group.instance.id", "static", "auto.offset.reset", "earliest"));
        config.putAll(Map.of("fetch.max.wait.ms", 20));
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            Deadline.until(
                    "a record", () -> !consumer.poll(Duration.ofMillis(50)).isEmpty());
        }
    }

    private static void assertAsItWas() {
        Admin admin = cluster.admin();
        Deadline.until(
                "only the user's topic and group to remain",
                () -> contents(admin).equals(List.of("payments", "billing")));
        assertThat(new Lab(cluster, Narrator.silent()).groups().committed("billing"))
                .isEqualTo(Map.of(PAYMENTS, 7L));
    }

    private static List<String> contents(Admin admin) {
        List<String> names =
                new ArrayList<>(Deadline.get("topics", admin.listTopics().names()));
        Deadline.get("groups", admin.listGroups().all()).forEach(group -> names.add(group.groupId()));
        Deadline.get(
                        "groups with settings",
                        admin.listConfigResources(Set.of(ConfigResource.Type.GROUP), new ListConfigResourcesOptions())
                                .all())
                .forEach(group -> names.add(group.name()));
        return names;
    }

    private static Cluster open(Map<String, String> changes) throws IOException {
        return ClusterChoice.own(broker.address(), broker.commandConfig(changes))
                .open();
    }

    private static String runFailingLesson(Path config, String... more) {
        List<String> args = new ArrayList<>(List.of(more));
        args.addAll(List.of("--bootstrap-server", broker.address(), "--command-config", config.toString()));
        try (ChildJvm lesson = ChildJvm.of(SampleLesson.class).start(args.toArray(String[]::new))) {
            assertThat(lesson.awaitExit()).isOne();
            return String.join("\n", lesson.lines());
        }
    }
}

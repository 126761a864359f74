package kafkalab.deserializers.experiments.readtopic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import kafkalab.deserializers.experiments.Experiments;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.SampleData;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Terminal;
import kafkalab.support.junit.LabTest;
import kafkalab.support.run.LessonCommand;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

@LabTest
class ReadTopicTest {
    private static List<String> read(Lab lab, String topic, String... options) throws IOException {
        ReadTopic experiment = new ReadTopic();
        CommandLine.populateCommand(
                experiment,
                Stream.concat(Stream.of("--topic", topic), Stream.of(options)).toArray(String[]::new));
        experiment.run(lab).narrate(lab.out());
        return lab.out().takeTranscript().stream().map(String::strip).toList();
    }

    private static String topicOf(Lab lab, String... values) {
        String topic = lab.topic("mine", 1);
        lab.send(Stream.of(values)
                .map(value -> new ProducerRecord<>(topic, "k", value))
                .toList());
        return topic;
    }

    @Test
    void aBadRecordIsShownAsBytesWithTheReasonAndTheRestIsRead(Lab lab) throws IOException {
        String topic = topicOf(lab, "{\"a\": 1.10}", "{", null, "[]");

        assertThat(read(lab, topic, "--value-deserializer", "Json"))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("partition 0 offset 0  key \"k\"  value {\"a\":1.10}"),
                        line -> assertThat(line).contains("offset 1", "value UNDECODABLE 7b: ", "end-of-input"),
                        line -> assertThat(line).endsWith("offset 2  key \"k\"  value null"),
                        line -> assertThat(line).endsWith("offset 3  key \"k\"  value []"),
                        line -> assertThat(line)
                                .isEqualTo("=> Records read: 4. Undecodable: 1. The topic has no more for now."));
        assertThat(read(lab, topic, "--value-deserializer", "Json", "--only-undecodable"))
                .hasSize(2);
    }

    @Test
    void keysAndValuesTakeAShortNameOrAClassNameAndSettings(Lab lab) throws IOException {
        String topic = topicOf(lab, "{\"id\":1,\"customer\":\"Ada\",\"cents\":5}");

        assertThat(read(
                                lab,
                                topic,
                                "--key-deserializer",
                                "Long",
                                "--value-deserializer",
                                "kafkalab.deserializers.JsonDeserializer",
                                "--property",
                                "value.deserializer.type=kafkalab.deserializers.Order")
                        .get(0))
                .contains("key UNDECODABLE 6b: Size of data received by LongDeserializer is not 8")
                .endsWith("value order 1, Ada, 5 cents");
    }

    @Test
    void theDefaultNeitherReplacesBadUtf8NorLetsARecordActOnTheTerminal(Lab lab) throws IOException {
        String topic = lab.topic("text", 1);
        lab.send(
                new ByteArraySerializer(),
                new ByteArraySerializer(),
                List.of(new ProducerRecord<>(topic, "\033[2J\n".getBytes(UTF_8), "café".getBytes(ISO_8859_1))));

        assertThat(read(lab, topic).get(0))
                .contains("key \"\\u001b[2J\\n\"", "UNDECODABLE 63 61 66 e9: The text is not valid UTF-8 at byte 3");
    }

    @Test
    void aDeserializerOfYourOwnIsFoundOnTheGivenClassPath(Lab lab, @TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Sizes.java"), """
                public class Sizes implements org.apache.kafka.common.serialization.Deserializer<Integer> {
                    public Integer deserialize(String topic, byte[] data) { return data.length; }
                }
                """);
        Path kafka = Path.of(Deserializer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-cp", kafka.toString(), source.toString()))
                .isZero();
        String topic = topicOf(lab, "abc");

        assertThat(read(lab, topic, "--value-deserializer", "Sizes", "--class-path", folder.toString())
                        .get(0))
                .endsWith("value 3");
        assertThatThrownBy(() -> read(lab, topic, "--value-deserializer", "Sizes"))
                .hasMessageContaining("--class-path");
    }

    @Test
    void itReadsEveryPartitionAndStopsAtTheLimit(Lab lab) throws IOException {
        String topic = lab.topic("wide", 3);
        assertThat(read(lab, topic)).singleElement().asString().contains("Records read: 0.");
        lab.send(SampleData.roundRobin(topic, 2, 10));

        assertThat(read(lab, topic, "--max-records", "10"))
                .hasSize(11)
                .last()
                .asString()
                .contains("no more");
        assertThat(read(lab, topic, "--max-records", "9"))
                .hasSize(10)
                .last()
                .asString()
                .contains("raise --max-records");
    }

    @Test
    void itEndsThoughTheLastOffsetsHoldOnlyAnAbortedTransaction(Lab lab) throws IOException {
        String topic = topicOf(lab, "kept");
        Map<String, Object> config = lab.connection();
        config.put("transactional.id", lab.group("aborter"));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("the record", producer.send(new ProducerRecord<>(topic, "aborted")));
            producer.abortTransaction();
        }
        Deadline.until(
                "the abort marker", () -> lab.topics().endOffsets(topic, 1).containsValue(3L));

        assertThat(read(lab, topic)).hasSize(2).first().asString().endsWith("value \"kept\"");
    }

    @Test
    void itSaysWhichOpenTransactionHoldsBackTheRest(Lab lab) throws IOException {
        String topic = topicOf(lab, "before");
        String id = lab.group("slow-writer");
        Map<String, Object> config = lab.connection();
        config.put("transactional.id", id);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("the record", producer.send(new ProducerRecord<>(topic, "open")));
            lab.send(List.of(new ProducerRecord<>(topic, "behind")));

            assertThat(String.join(" ", read(lab, topic)))
                    .contains("Records read: 1.", "Partition 0: offsets 1 to 2 wait for an open transaction of " + id)
                    .doesNotContain("no more");
        }
    }

    @Test
    void itStopsWhenNobodyReadsItsOutput(Lab lab) throws IOException {
        String topic = lab.topic("long", 1);
        lab.send(SampleData.roundRobin(topic, 1, 50));
        ReadTopic experiment = CommandLine.populateCommand(new ReadTopic(), "--topic", topic);
        OutputStream brokenPipe = OutputStream.nullOutputStream();
        brokenPipe.close();
        var out = new Narrator(new Terminal(new PrintStream(brokenPipe, true, UTF_8), UTF_8, false));

        try (var piped = new Lab(lab.cluster(), out)) {
            assertThat(experiment.run(piped).records()).isEqualTo(1);
        }
    }

    /** A cluster of its own, where any group or topic that appears is this test's doing. */
    @Test
    void itJoinsNoGroupCommitsNothingAndCreatesNoTopic() throws IOException {
        try (var cluster = EmbeddedCluster.start(Map.of("auto.create.topics.enable", "true"));
                var lab = new Lab(cluster, Narrator.silent())) {
            assertThatThrownBy(() -> read(lab, "misspelt")).hasMessageContaining("no topic \"misspelt\"");
            String topic = topicOf(lab, "a", "b");
            assertThat(read(lab, topic, "--property", "group.id=billing")).hasSize(3);

            // The first join or commit would have created __consumer_offsets.
            var everything = new ListTopicsOptions().listInternal(true);
            assertThat(Deadline.get(
                            "the topics", lab.admin().listTopics(everything).names()))
                    .containsExactly(topic);
            assertThat(Deadline.get("the groups", lab.admin().listGroups().all()))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a b  | --max-records=1                       | is not a topic name",
                "''   | --max-records=1                       | is not a topic name",
                "mine | --value-deserializer=Avro             | There is no deserializer \"Avro\"",
                "mine | --value-deserializer=java.lang.String | does not implement Deserializer",
                "mine | --value-deserializer=List             | Cannot use List",
                "mine | --class-path=no-such.jar              | no-such.jar, which does not exist"
            })
    void aMistakeGetsOneClearMessage(String topic, String option, String message, Lab lab) {
        assertThatThrownBy(() -> read(lab, topic, option))
                .isInstanceOf(LabException.class)
                .hasMessageContaining(message);
    }

    @Test
    void itRunsOnlyByNameAndNeedsATopic() {
        assertThat(Experiments.lesson().experiments())
                .filteredOn(Experiment::onlyByName)
                .extracting(Experiment::name)
                .containsExactly("read-topic");
        assertThatThrownBy(() -> parse("read-topic")).hasMessageContaining("--topic");
        assertThatThrownBy(() -> parse("read-topic", "--topic", "t", "--max-records", "0"))
                .hasMessageContaining("above 0");
    }

    private static void parse(String... args) {
        LessonCommand.parser(Experiments.lesson(), args).parseArgs(args);
    }
}

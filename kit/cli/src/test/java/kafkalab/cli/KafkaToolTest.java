package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.process.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each tool runs in a JVM of its own, since it may end it. */
@LabTest
class KafkaToolTest {
    @Test
    void anAddressThatDoesNotAnswerGetsOneMessage() throws IOException {
        try (var silent = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                var tool = lab("topics --list --bootstrap-server 127.0.0.1:" + silent.getLocalPort())) {
            assertThat(tool.awaitExit()).isEqualTo(1);
            assertThat(tool.lines()).anyMatch(line -> line.startsWith("No Kafka broker answered"));
        }
    }

    @Test
    void theGroupToolsExitCodeSaysWhetherItFailed(Lab lab) {
        lab.requireLabBroker("connects with no credentials");
        String groups = "groups --bootstrap-server " + lab.cluster().address();

        try (var works = lab(groups + " --list");
                var fails = lab(groups + " --describe --group " + lab.group("missing"))) {
            assertThat(works.awaitExit()).as("%s", works.lines()).isZero();
            assertThat(fails.awaitExit()).isEqualTo(1);
            assertThat(fails.lines()).anyMatch(line -> line.startsWith("Error: "));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "topics --list, 2, --bootstrap-server HOST:PORT",
        "groups --list, 2, --bootstrap-server HOST:PORT",
        "topics --list --bootstrap-server ADDRESS --command-config missing.properties, 2, missing.properties",
        "topics --bogus --bootstrap-server=ADDRESS, 1, bogus is not a recognized option",
        "topics --describe --topic lab-missing --bootstrap-server ADDRESS, 1, does not exist",
        "groups --describe --group lab-missing --bootstrap-server ADDRESS, 1, not found"
    })
    void aMistakeIsNamedWithNoStackTrace(String arguments, int exitCode, String words, Lab lab) {
        lab.requireLabBroker("connects with no credentials");
        try (var tool = lab(arguments.replace("ADDRESS", lab.cluster().address()))) {
            assertThat(tool.awaitExit()).isEqualTo(exitCode);
            assertThat(tool.lines()).hasSizeLessThanOrEqualTo(3).anyMatch(line -> line.contains(words));
        }
    }

    @Test
    void whatIsTypedIntoTheProducerComesOutOfTheConsumer(Lab lab) {
        lab.requireLabBroker("connects with no credentials");
        String topic = " --bootstrap-server " + lab.cluster().address() + " --topic " + lab.topic("typed", 1);

        try (var producer = lab("produce" + topic);
                var consumer = lab("consume" + topic + " --from-beginning --max-messages 1")) {
            producer.send("hello");

            assertThat(consumer.awaitExit()).isZero();
            assertThat(consumer.lines()).contains("hello");
        }
    }

    private static ChildJvm lab(String arguments) {
        return ChildJvm.of(LabCommand.class).start(arguments.split(" ", -1));
    }
}

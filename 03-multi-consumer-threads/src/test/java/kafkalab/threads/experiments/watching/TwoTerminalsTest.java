package kafkalab.threads.experiments.watching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import kafkalab.threads.ConsumerMain;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.tools.TopicCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import picocli.CommandLine;

/** The chapter's walk, with each terminal in a JVM of its own. */
@LabTest
class TwoTerminalsTest {
    @Test
    @Claim({"default-one-partition", "partitions-increase", "partitions-no-decrease"})
    void theTopicsToolCreatesOnePartitionAndGrowsItToTen(Lab lab) {
        lab.requireLabBroker("relies on the default num.partitions");
        String topic = lab.topics().name("orders");

        try (ChildJvm tool =
                ChildJvm.of(new TopicsTool(lab.cluster().address(), topic)).start()) {
            assertThat(run(tool, "--create")).isEqualTo("0");
            lab.topics().awaitReady(topic, 1);
            assertThat(run(tool, "--describe")).isEqualTo("0");
            assertThat(run(tool, "--alter --partitions 10")).isEqualTo("0");
            lab.topics().awaitReady(topic, 10);
            assertThat(run(tool, "--describe")).isEqualTo("0");
            assertThat(run(tool, "--alter --partitions 3")).isEqualTo("1");

            assertThat(String.join("\n", tool.lines()))
                    .containsSubsequence("PartitionCount: 1\t", "PartitionCount: 10\t", "3 would not be an increase");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java can only kill a process there, which runs no hook")
    void theLiveGroupRunsUntilASignalAndLeavesOnlyTheUsersTopic(Lab lab) {
        String topic = lab.topic("orders", 2);
        lab.requireLabBroker("passes no security settings on");
        var args = List.of(
                "live",
                "--topic",
                topic,
                "--feed",
                "--threads",
                "2",
                "--bootstrap-server",
                lab.cluster().address());

        try (ChildJvm live = ChildJvm.of(new LessonTerminal(args)).start()) {
            String command = live.awaitLine("    ./lab groups");
            String group = command.substring(command.lastIndexOf(' ') + 1);
            lab.groups().awaitSettled(group, 2, 2);
            Deadline.until(
                    "a commit",
                    () -> lab.groups().committed(group).values().stream().anyMatch(next -> next > 0));

            live.handle().destroy();

            assertThat(live.awaitLine("  => ")).matches("Stopped after [1-9]\\d* records?\\.");
            live.awaitExit();
            assertThat(Deadline.get("the groups", lab.admin().listGroups().all()))
                    .extracting(GroupListing::groupId)
                    .doesNotContain(group);
            assertThat(Deadline.get("the topics", lab.admin().listTopics().names()))
                    .contains(topic);
        }
    }

    @Test
    void theLiveGroupRefusesBadOptions(Lab lab) {
        String missing = lab.topics().name("missing");

        assertThatThrownBy(() -> live("--threads", "0")).hasMessageEndingWith("'--threads': it takes 1 to 100, not 0.");
        assertThatThrownBy(() -> live("--topic", missing).run(lab)).hasMessageStartingWith("There is no topic");
        assertThatThrownBy(() -> live("--topic", "not-" + missing, "--feed").run(lab))
                .hasMessageStartingWith("--feed writes only to a topic whose name starts with lab-");
    }

    private static LiveGroup live(String... options) {
        LiveGroup live = new LiveGroup();
        new CommandLine(CommandLine.Model.CommandSpec.create())
                .addMixin("live", live)
                .parseArgs(options);
        return live;
    }

    private static String run(ChildJvm tool, String arguments) {
        tool.send(arguments);
        return tool.awaitLine("exit ");
    }

    /** Runs Kafka's tool once for each line from the test. The tool prints to standard output and ends its JVM. */
    private record TopicsTool(String address, String topic) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            while (true) {
                String line = fromParent.take();
                List<Integer> exits = new ArrayList<>();
                Exit.setExitProcedure((status, message) -> exits.add(status));
                TopicCommand.main(("--bootstrap-server " + address + " --topic " + topic + " " + line).split(" ", -1));
                System.out.println("exit " + exits.get(0)); // A real JVM would have ended at the first.
            }
        }
    }

    private record LessonTerminal(List<String> args) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            ConsumerMain.main(args.toArray(String[]::new));
        }
    }
}

package kafkalab.support;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * A lesson's first experiment: its {@code ConsumerMain}, on sample records. The program gets a JVM of its own, so that
 * it needs to know nothing of the lab: it prints to {@code System.out}, and its own shutdown hook stops it.
 *
 * @param sampleTopic creates and fills the topic, and returns its name
 */
public record PlainProgram(Body body, Function<Lab, String> sampleTopic) implements Experiment<PlainProgram.Result> {
    private static final int MOST_LINES_SHOWN = 40;

    /** A lesson's {@code ConsumerMain::consume}. It reads until the JVM shuts down. */
    public interface Body extends Serializable {
        void consume(Map<String, Object> connection, String topic, String group) throws Exception;
    }

    @Override
    public String name() {
        return "program";
    }

    @Override
    public String question() {
        return "What does ConsumerMain print, and what does it leave on the broker when it is stopped?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = sampleTopic.apply(lab);
        String group = lab.group("program");
        Map<TopicPartition, Long> ends = new HashMap<>(lab.topics().endOffsets(topic));
        ends.values().removeIf(end -> end == 0);
        ChildTask task = new ConsumerMain(body, lab.settings().quick().toMap(), topic, group);
        try (ChildJvm program = ChildJvm.of(task).start()) {
            try {
                Deadline.until(
                        "the program to commit every record",
                        () -> !program.handle().isAlive()
                                || isCommitted(ends, lab.groups().committed(group)));
            } catch (Deadline.Missed neverCommitted) {
                // That is a result too: it may commit on closing, or not at all.
            }
            program.send("stop");
            if (program.awaitExit() != 0) {
                throw new LabException("ConsumerMain failed. Its output:\n" + String.join("\n", program.lines()));
            }
            return new Result(program.lines(), ends, lab.groups().committed(group), members(lab, group));
        }
    }

    private static boolean isCommitted(Map<TopicPartition, Long> ends, Map<TopicPartition, Long> committed) {
        return committed.entrySet().containsAll(ends.entrySet());
    }

    private static int members(Lab lab, String group) {
        try {
            return lab.groups().describe(group).members().size();
        } catch (GroupIdNotFoundException neverJoined) {
            return 0;
        }
    }

    private record ConsumerMain(Body body, Map<String, Object> connection, String topic, String group)
            implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws Exception {
            // System.exit runs the shutdown hooks just as Ctrl-C does. Java cannot send that signal on Windows.
            Thread stopper = new Thread(() -> {
                try {
                    fromParent.take();
                    System.exit(0);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
            stopper.setDaemon(true);
            stopper.start();
            body.consume(connection, topic, group);
        }
    }

    /**
     * What the program did.
     *
     * @param ends the end offset of each partition that has records
     * @param members how many the group still had once the program had ended
     */
    public record Result(
            List<String> printed, Map<TopicPartition, Long> ends, Map<TopicPartition, Long> committed, int members)
            implements Observation {
        public boolean committedEverything() {
            return isCommitted(ends, committed);
        }

        @Override
        public void narrate(Narrator out) {
            out.block(printed.stream().limit(MOST_LINES_SHOWN).toList());
            if (printed.size() > MOST_LINES_SHOWN) {
                out.line("(and %d more lines)", printed.size() - MOST_LINES_SHOWN);
            }
            out.answer(
                    "It committed %s. Stopped as by Ctrl-C, it %s.",
                    commits(), members == 0 ? "left no member in its group" : "did not leave its group");
        }

        private String commits() {
            if (committed.isEmpty()) {
                return "nothing";
            }
            return ends.keySet().stream()
                    .sorted(Comparator.comparingInt(TopicPartition::partition))
                    .map(partition -> committed.getOrDefault(partition, 0L) + " of " + ends.get(partition)
                            + " records on partition " + partition.partition())
                    .collect(Collectors.joining(", "));
        }
    }
}

package kafkalab.deserializers.experiments;

import java.util.List;
import kafkalab.deserializers.ConsumerMain;
import kafkalab.deserializers.experiments.badrecords.DeadLetterTopic;
import kafkalab.deserializers.experiments.badrecords.SkipLosesRecords;
import kafkalab.deserializers.experiments.badrecords.StuckOnPill;
import kafkalab.deserializers.experiments.badrecords.Tombstones;
import kafkalab.deserializers.experiments.builtin.BuiltIns;
import kafkalab.deserializers.experiments.builtin.Configuring;
import kafkalab.deserializers.experiments.builtin.FirstRecord;
import kafkalab.deserializers.experiments.builtin.Mismatch;
import kafkalab.deserializers.experiments.custom.CustomFormat;
import kafkalab.deserializers.experiments.custom.JsonTraps;
import kafkalab.deserializers.experiments.custom.TwoFormats;
import kafkalab.deserializers.experiments.readtopic.ReadTopic;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Lesson;
import kafkalab.support.PlainProgram;
import kafkalab.support.run.LessonCommand;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Lesson 01's experiments, in teaching order. */
public final class Experiments {
    /** Kafka's default. Change it to try another protocol, in the experiments that take one. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private Experiments() {}

    public static Lesson lesson() {
        return new Lesson(
                "01-deserializers",
                "Deserializers",
                List.of(
                        program(),
                        // Kafka's own
                        new FirstRecord(),
                        new BuiltIns(),
                        new Mismatch(),
                        new Configuring(MODE),
                        // Your own
                        new CustomFormat(MODE),
                        new JsonTraps(),
                        new TwoFormats(),
                        // Bad records
                        new StuckOnPill(MODE),
                        new SkipLosesRecords(MODE),
                        new DeadLetterTopic(MODE),
                        new Tombstones(),
                        // Only by name
                        new ReadTopic()));
    }

    public static PlainProgram program() {
        return new PlainProgram(ConsumerMain::consume, Experiments::payments);
    }

    private static String payments(Lab lab) {
        String topic = lab.topic("payments", 1);
        lab.send(
                new StringSerializer(),
                new LongSerializer(),
                List.of(
                        new ProducerRecord<>(topic, "ada", 1250L),
                        new ProducerRecord<>(topic, "grace", 499L),
                        new ProducerRecord<>(topic, "ada", 80L)));
        return topic;
    }

    /** With no arguments it runs every experiment in order, and otherwise those that are named. */
    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}

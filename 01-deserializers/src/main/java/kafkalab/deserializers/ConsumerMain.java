package kafkalab.deserializers;

import java.util.List;
import kafkalab.deserializers.experiments.BuiltIns;
import kafkalab.deserializers.experiments.Configuring;
import kafkalab.deserializers.experiments.CustomFormat;
import kafkalab.deserializers.experiments.DeadLetterTopic;
import kafkalab.deserializers.experiments.FirstRecord;
import kafkalab.deserializers.experiments.JsonTraps;
import kafkalab.deserializers.experiments.Mismatch;
import kafkalab.deserializers.experiments.SkipLosesRecords;
import kafkalab.deserializers.experiments.StuckOnPill;
import kafkalab.deserializers.experiments.Tombstones;
import kafkalab.deserializers.experiments.TwoFormats;
import kafkalab.deserializers.reader.ReadTopic;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 01. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    /** Kafka's default. Change it to try another protocol, in the experiments that take one. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson(
                "01-deserializers",
                "Deserializers",
                List.of(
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

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}

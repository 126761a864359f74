package kafkalab.support.run;

import java.util.List;
import java.util.Map;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Lesson;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * Loads the classes that every lesson needs, so that the {@code lab} script can save them in a class-data archive. It
 * uses no lesson, so editing a lesson leaves the archive valid.
 */
public final class TrainingRun implements Experiment<Observation> {
    private TrainingRun() {}

    public static void main(String[] args) {
        System.exit(LessonCommand.run(new Lesson("00-training", "Training run", List.of(new TrainingRun())), args));
    }

    @Override
    public String name() {
        return "training";
    }

    @Override
    public String question() {
        return "Which classes does a lesson load?";
    }

    @Override
    public Observation run(Lab lab) {
        String topic = lab.topic("training", 1);
        lab.send(SampleData.roundRobin(topic, 1, 1));
        for (GroupMode mode : GroupMode.values()) {
            Map<String, Object> config = lab.consumerSettings()
                    .mode(mode)
                    .group(lab.group("training"))
                    .toMap();
            try (var consumer = new KafkaConsumer<String, String>(config)) {
                consumer.subscribe(List.of(topic));
                Polling.take(1, () -> consumer.poll(Polling.TIMEOUT));
            }
        }
        return out -> out.answer("Those of a broker, a producer and both kinds of consumer.");
    }
}

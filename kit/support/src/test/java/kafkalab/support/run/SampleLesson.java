package kafkalab.support.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Lesson;
import kafkalab.support.Observation;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A lesson for tests to run in a child JVM, with an experiment for each way in which one can end. */
public final class SampleLesson {
    static final String LAST_WORDS = "main goes on";

    private interface Body {
        Observation run(Lab lab) throws Exception;
    }

    private record Named(String name, Body body) implements Experiment<Observation> {
        @Override
        public String question() {
            return "What happens?";
        }

        @Override
        public Observation run(Lab lab) throws Exception {
            return body.run(lab);
        }
    }

    private SampleLesson() {}

    static Lesson lesson() {
        return new Lesson(
                "09-sample",
                "A sample",
                List.of(
                        new Named("read", SampleLesson::read),
                        new Named("as-on-windows", SampleLesson::asOnWindows),
                        new Named("throw", SampleLesson::fail),
                        new Named("break-disk", SampleLesson::breakDisk),
                        new Named("poll-for-ever", SampleLesson::pollForEver)));
    }

    public static void main(String[] args) {
        ChildJvm.followParent(line -> {});
        int exitCode = LessonCommand.run(lesson(), args);
        System.out.println(LAST_WORDS);
        System.exit(exitCode);
    }

    private static Observation read(Lab lab) {
        String topic = lab.topic("orders", 1);
        History history = lab.history("One record");
        lab.send(List.of(new ProducerRecord<>(topic, "café\u001b[2J", "order-0")), history);
        Recorder member = history.member("A");
        try (var consumer = consumer(lab)) {
            consumer.subscribe(List.of(topic), member);
            Deadline.until("the record", () -> {
                consumer.poll(Duration.ofMillis(50)).forEach(member::processed);
                return history.finishedRecords() == 1;
            });
        }
        return out ->
                out.answer("Read %s in %,.1f steps.", history.events().get(0).key(), 1234.5);
    }

    private static Observation asOnWindows(Lab lab) {
        String real = System.setProperty("os.name", "Windows 11");
        try {
            lab.requireLogDeletion();
            return out -> out.answer("Logs can be deleted.");
        } finally {
            System.setProperty("os.name", real);
        }
    }

    private static Observation fail(Lab lab) {
        lab.history("Half done").member("A").crashed();
        lab.out().line("So far so good.");
        throw new IllegalStateException("no luck");
    }

    private static Observation breakDisk(Lab lab) throws IOException {
        Path logs = ((EmbeddedCluster) lab.cluster()).logFolder(1);
        String topic = lab.topics().name("doomed");
        Files.createFile(logs.resolve(topic + "-0")); // Where the partition's folder has to go.
        lab.topics().create(topic, 1, Map.of());
        return out -> out.answer("The broker did not notice.");
    }

    private static Observation pollForEver(Lab lab) throws Exception {
        ChildJvm child = ChildJvm.of(Idler.class).start();
        try (AutoCloseable afterTheConsumer = () -> lab.out().line("consumer closed");
                var consumer = consumer(lab)) {
            consumer.subscribe(List.of(lab.topic("orders", 1)));
            Deadline.until(
                    "an assignment",
                    () -> consumer.poll(Duration.ofMillis(50)).isEmpty()
                            && !consumer.assignment().isEmpty());
            lab.out().line("polling beside %d", child.handle().pid());
            Deadline.until("Ctrl-C", () -> !consumer.poll(Duration.ofSeconds(1)).isEmpty());
        }
        return out -> out.answer("A record came from nowhere.");
    }

    /** Does not follow its parent, so only the parent's cleanup can end it early. */
    static final class Idler {
        public static void main(String[] args) {
            Deadline.pause(Duration.ofMinutes(2));
        }
    }

    private static KafkaConsumer<String, String> consumer(Lab lab) {
        Map<String, Object> config = lab.connection();
        config.putAll(GroupMode.CLASSIC_EAGER.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, lab.group("shop"));
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    }
}

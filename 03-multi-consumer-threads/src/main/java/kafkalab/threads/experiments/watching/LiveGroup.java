package kafkalab.threads.experiments.watching;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.Shutdown;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.ConsumerRunnable;
import kafkalab.threads.RecordHandler;
import kafkalab.threads.experiments.Assignments;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Keeps a group running until Ctrl-C, to be watched and changed from another terminal. */
public final class LiveGroup implements Experiment<LiveGroup.Result> {
    private static final int MOST_THREADS = 100;
    private static final Duration BETWEEN_ORDERS = Duration.ofMillis(50);
    private static final Duration WORK = Duration.ofMillis(100);

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description = "A topic that exists. Default: a new one, fed with orders.")
    private @Nullable String topic;

    @Option(names = "--feed", description = "Write sample orders to the --topic, whose name must start with lab-.")
    private boolean feed;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = ThreadCount.class,
            description = "How many consumers to run. Default: 3.")
    private int threads = 3;

    static final class ThreadCount implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            int count = text.matches("\\d{1,3}") ? Integer.parseInt(text) : 0;
            if (count < 1 || count > MOST_THREADS) {
                throw new TypeConversionException("it takes 1 to " + MOST_THREADS + ", not " + text + ".");
            }
            return count;
        }
    }

    @Override
    public String name() {
        return "live";
    }

    @Override
    public String question() {
        return "What do Kafka's tools show of a group while it runs?";
    }

    @Override
    public boolean onlyByName() {
        return true;
    }

    @Override
    public Result run(Lab lab) {
        if (feed && topic != null && !topic.startsWith("lab-")) {
            throw new LabException(
                    "--feed writes only to a topic whose name starts with lab-, and not to \"" + topic + "\".");
        }
        String name = topic == null ? lab.topic("live", 1) : existing(lab, topic);
        String id = lab.group("threads");
        var settings = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(id)
                .with(
                        ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                        1_000) // To find new partitions. The default is 5 minutes.
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10); // A rebalance waits for the batch in hand.
        LongAdder handled = new LongAdder();
        RecordHandler<String, String> handler = record -> {
            Deadline.pause(WORK);
            handled.increment();
        };
        suggestCommands(lab, name, id);
        try (ConsumerGroup group = ConsumerGroup.start(threads, n -> member(lab.out(), settings, name, handler, n))) {
            if (feed || topic == null) {
                feed(lab, name, group);
            }
            group.await();
        } catch (InterruptedException | InterruptException e) {
            Thread.currentThread().interrupt();
            if (!Shutdown.hasBegun() || e.getSuppressed().length > 0) {
                throw new LabException("The group did not stop cleanly.", e);
            }
        }
        return new Result(handled.sum());
    }

    private static void suggestCommands(Lab lab, String topic, String group) {
        String server = " --bootstrap-server " + lab.cluster().address();
        lab.out().line("Each thread handles up to 10 records a second, until Ctrl-C. In another terminal, try:");
        lab.out()
                .block(List.of(
                        "  ./lab topics" + server + " --describe --topic " + topic,
                        "  ./lab groups" + server + " --describe --group " + group));
    }

    private static String existing(Lab lab, String topic) {
        if (!Deadline.get("the names of the topics", lab.admin().listTopics().names())
                .contains(topic)) {
            throw new LabException(
                    "There is no topic \"" + topic + "\" at " + lab.cluster().address()
                            + ". Create it with \"lab topics\", and give both commands the same --bootstrap-server.");
        }
        return topic;
    }

    private static ConsumerRunnable<String, String> member(
            Narrator out, ConsumerSettings settings, String topic, RecordHandler<String, String> handler, int number) {
        var own = settings.with(ConsumerConfig.CLIENT_ID_CONFIG, "thread-" + number)
                .toMap();
        return new ConsumerRunnable<>(own, List.of(topic), handler, new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                out.line("thread-%d has partitions: %s", number, Assignments.numbers(partitions));
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
        });
    }

    private static void feed(Lab lab, String topic, ConsumerGroup group) {
        Map<String, Object> config = lab.connection();
        config.put(ProducerConfig.METADATA_MAX_AGE_CONFIG, 1_000);
        var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        try {
            for (long n = 0; group.isRunning(); n++) {
                Deadline.get(
                        "the broker to take an order",
                        producer.send(new ProducerRecord<>(topic, "customer-" + n % 1_000, "order-" + n)));
                Deadline.pause(BETWEEN_ORDERS);
            }
        } finally {
            Thread.interrupted(); // Closing would throw at once. The exception in flight still tells of the interrupt.
            producer.close(Duration.ofSeconds(1));
        }
    }

    /** How many records the group handled before it was stopped. */
    public record Result(long handled) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.answer("Stopped after %d records.", handled);
        }
    }
}

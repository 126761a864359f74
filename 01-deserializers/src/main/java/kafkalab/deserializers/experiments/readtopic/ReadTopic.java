package kafkalab.deserializers.experiments.readtopic;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.deserializers.experiments.readtopic.NamedDeserializer.Shown;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Observation;
import kafkalab.support.cluster.Cluster;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Shows a topic of the user's own through the deserializers that they name. */
public final class ReadTopic implements Experiment<ReadTopic.Result> {
    @Option(names = "--topic", required = true, paramLabel = "TOPIC", description = "The topic to read.")
    private String topic = "";

    @Option(
            names = "--value-deserializer",
            paramLabel = "NAME",
            description = NamedDeserializer.NAMES + ". Default: Text.")
    private String valueDeserializer = "Text";

    @Option(names = "--key-deserializer", paramLabel = "NAME", description = "The same for keys. Default: Text.")
    private String keyDeserializer = "Text";

    @Option(names = "--property", paramLabel = "NAME=VALUE", description = "A setting for the deserializers.")
    private Map<String, String> properties = new HashMap<>();

    @Option(names = "--class-path", paramLabel = "PATH", description = "Jars and folders with your own classes.")
    private String classPath = "";

    @Option(
            names = "--max-records",
            paramLabel = "N",
            converter = Positive.class,
            description = "Stop after this many. Default: 100.")
    private long maxRecords = 100;

    @Option(names = "--only-undecodable", description = "Print only the records that fail.")
    private boolean onlyUndecodable;

    @Override
    public String name() {
        return "read-topic";
    }

    @Override
    public String question() {
        return "What is in a topic of your own, and does it all decode?";
    }

    @Override
    public boolean onlyByName() {
        return true;
    }

    @Override
    public Result run(Lab lab) throws IOException {
        Tally tally = new Tally();
        try (var classes = new UserClasses(classPath);
                var keys = new NamedDeserializer(keyDeserializer, properties, true);
                var values = new NamedDeserializer(valueDeserializer, properties, false);
                var scan = new TopicScan(lab.connection(), topic.strip())) {
            var written =
                    lab.topics().endOffsets(topic.strip(), scan.partitions().size());
            var readable = scan.readableEnds();
            List<String> heldBack = OpenTransactions.describe(lab.admin(), written, readable);
            boolean complete = scan.read(readable, record -> {
                if (tally.records == maxRecords || lab.out().hasNoReader()) {
                    return false;
                }
                Shown key = keys.show(record, record.key());
                Shown value = values.show(record, record.value());
                boolean decoded = key.decoded() && value.decoded();
                tally.records++;
                tally.undecodable += decoded ? 0 : 1;
                if (!decoded || !onlyUndecodable) {
                    print(lab.out(), record, key, value);
                }
                return true;
            });
            return new Result(tally.records, tally.undecodable, complete, heldBack);
        } catch (TopicScan.NoSuchTopic e) {
            throw lab.cluster().kind() == Cluster.Kind.OWN
                    ? e
                    : new LabException("The lab's own broker has no topic \"" + topic
                            + "\". Name your cluster with --bootstrap-server HOST:PORT.");
        }
    }

    private static void print(Narrator out, ConsumerRecord<?, ?> record, Shown key, Shown value) {
        out.block(List.of("partition " + record.partition() + " offset " + record.offset() + "  key " + key.text()
                + "  value " + value.text()));
    }

    private static final class Tally {
        long records;
        long undecodable;
    }

    static final class Positive implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("[1-9]\\d{0,17}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number above 0");
            }
            return Long.valueOf(text);
        }
    }

    /** How much was read, whether that was all that can be read now, and what open transactions hold back. */
    public record Result(long records, long undecodable, boolean complete, List<String> heldBack)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            heldBack.forEach(sentence -> out.line("%s", sentence));
            String atTheEnd =
                    heldBack.isEmpty() ? "The topic has no more for now." : "An open transaction holds back the rest.";
            out.answer(
                    "Records read: %,d. Undecodable: %,d. %s",
                    records, undecodable, complete ? atTheEnd : "There are more: raise --max-records.");
        }
    }
}

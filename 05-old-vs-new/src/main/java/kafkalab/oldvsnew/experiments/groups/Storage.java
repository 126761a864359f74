package kafkalab.oldvsnew.experiments.groups;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends one record in each era, and searches for its bytes and for its topic's name. */
public final class Storage implements Experiment<Storage.Result> {
    private static final String METADATA_LOG = "__cluster_metadata-0";

    @Override
    public String name() {
        return "storage";
    }

    @Override
    public String question() {
        return "Does ZooKeeper hold a topic's records? What does its job today?";
    }

    @Override
    public Result run(Lab lab) throws IOException {
        lab.requireEmbedded("searches the broker's files");
        var old = ScalaEra.ask(new Request.Storage());
        String topic = lab.topic("orders", 1);
        String value = "a record of " + topic;
        lab.send(List.of(new ProducerRecord<>(topic, value)));

        Path broker = ((EmbeddedCluster) lab.cluster()).logFolder(1);
        SearchHits today = new SearchHits(
                logsHolding(topic, broker.resolve(METADATA_LOG)),
                logsHolding(value, broker.resolve(METADATA_LOG)),
                logsHolding(value, broker.resolve(topic + "-0")));
        Reply.Storage seen = old.await();
        return new Result(search(seen), seen.znodes(), today);
    }

    private static SearchHits search(Reply.Storage old) throws IOException {
        return new SearchHits(
                old.znodes().stream()
                        .filter(node -> node.name().equals(old.topic()))
                        .map(Znode::path)
                        .toList(),
                old.znodes().stream()
                        .filter(node -> node.data().contains(old.value()))
                        .map(Znode::path)
                        .toList(),
                logsHolding(old.value(), Path.of(old.brokerFolder(), old.topic() + "-0")));
    }

    private static List<String> logsHolding(String text, Path partition) throws IOException {
        List<String> found = new ArrayList<>();
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(partition, "*.log")) {
            for (Path log : logs) {
                if (Files.readString(log, ISO_8859_1).contains(text)) {
                    found.add(partition.getFileName() + "/" + log.getFileName());
                }
            }
        }
        return found;
    }

    /** The znodes or files that matched. The metadata is in ZooKeeper, or today in the metadata log. */
    public record SearchHits(
            List<String> topicInMetadata, List<String> recordInMetadata, List<String> recordInPartition) {
        Table table(String metadata) {
            return new Table("looked for", "in", "found at")
                    .row("the topic's name", metadata, inWords(topicInMetadata))
                    .row("the record", metadata, inWords(recordInMetadata))
                    .row("the record", "the partition", inWords(recordInPartition));
        }

        private static String inWords(List<String> places) {
            return places.isEmpty() ? "nowhere" : String.join(", ", places);
        }
    }

    /** The same search in both eras. */
    public record Result(SearchHits old, List<Znode> znodes, SearchHits today) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("Kafka 1.1.1:");
            out.table(old.table("ZooKeeper"));
            out.blank();
            out.line("Today:");
            out.table(today.table("the metadata log"));
            out.answer(
                    "%d of %d znodes hold the record. The topic's name %s to the metadata log.",
                    old.recordInMetadata().size(),
                    znodes.size(),
                    today.topicInMetadata().isEmpty() ? "has not moved" : "has moved from ZooKeeper");
        }
    }
}

package kafkalab.oldvsnew.experiments.groups;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.scalaera.shared.ThreadFamily;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;

/** Reads three partitions in each era, and lists the threads. The old half is {@code StreamsAndFetchers}. */
public final class Threads implements Experiment<Threads.Result> {
    private static final int PARTITIONS = 3;
    private static final int RECORDS = 30;

    @Override
    public String name() {
        return "threads";
    }

    @Override
    public String question() {
        return "Which threads does a consumer start? What do five streams do with three partitions?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("needs both group protocols");
        var old = ScalaEra.ask(new Request.Threads());
        String topic = lab.topic("orders", PARTITIONS);
        lab.send(SampleData.roundRobin(topic, PARTITIONS, RECORDS));
        ThreadsInUse classic = ThreadFamily.found("app", () -> read(lab, topic, GroupMode.CLASSIC_EAGER));
        ThreadsInUse kip848 = ThreadFamily.found("app", () -> read(lab, topic, GroupMode.KIP_848));
        return new Result(old.await(), classic, kip848);
    }

    private static ThreadsInUse read(Lab lab, String topic, GroupMode mode) {
        CallingThreads callers = new CallingThreads(ConcurrentHashMap.newKeySet());
        var config =
                lab.consumerSettings().mode(mode).group(lab.group("billing")).toMap();
        try (var consumer = new KafkaConsumer<>(config, callers, callers)) {
            consumer.subscribe(List.of(topic), callers);
            Polling.take(RECORDS, () -> consumer.poll(Polling.TIMEOUT));
            return new ThreadsInUse(ThreadFamily.descendants(), Set.copyOf(callers.threads()));
        }
    }

    /** Notes the threads on which the consumer calls the application's code. */
    private record CallingThreads(Set<String> threads) implements Deserializer<byte[]>, ConsumerRebalanceListener {
        @Override
        public byte[] deserialize(String topic, byte[] data) {
            note();
            return data;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            note();
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            note();
        }

        private void note() {
            threads.add(Thread.currentThread().getName());
        }
    }

    /** The threads that today's consumer started, and those that ran its deserializer and listener. */
    public record ThreadsInUse(List<String> started, Set<String> ranYourCode) {}

    /** The old consumer, and today's under each protocol. */
    public record Result(Reply.Threads old, ThreadsInUse classic, ThreadsInUse kip848) implements Observation {
        public long fetchers() {
            return old.started().stream()
                    .filter(name -> name.startsWith("ConsumerFetcherThread"))
                    .count();
        }

        @Override
        public void narrate(Narrator out) {
            out.line("Kafka 1.1.1, on %d brokers. Thread \"app\" creates the consumer, which starts:", old.brokers());
            out.block(old.started().stream().map(name -> "  " + name).toList());
            out.line("Five threads of yours read its streams, and get %s records.", old.readByStream());
            out.blank();
            out.line("Today. Thread \"app\" creates the consumer and polls it:");
            out.table(new Table("protocol", "your code runs on", "the consumer starts")
                    .row("classic", classic.ranYourCode(), String.join(", ", classic.started()))
                    .row("KIP-848", kip848.ranYourCode(), String.join(", ", kip848.started())));
            out.answer(
                    "Then: %d threads, %d of them fetchers, and %d idle streams. Today: %d under classic, and %d under"
                            + " KIP-848.",
                    old.started().size(),
                    fetchers(),
                    Collections.frequency(old.readByStream(), 0),
                    classic.started().size(),
                    kip848.started().size());
        }
    }
}

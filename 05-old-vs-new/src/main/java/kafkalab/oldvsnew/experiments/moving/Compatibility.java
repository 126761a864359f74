package kafkalab.oldvsnew.experiments.moving;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.ClientAttempt;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Points the clients of each era at the brokers of the other. The old clients are {@code OldClientsOnNewBroker}. */
public final class Compatibility implements Experiment<Compatibility.Result> {
    @Override
    public String name() {
        return "compatibility";
    }

    @Override
    public String question() {
        return "Which consumers can read from a broker of the other era?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("sends the broker requests that it no longer understands");
        Reply.Topic old = ScalaEra.ask(new Request.NewTopic()).await();
        ScalaEra.ask(new Request.Send(old, 1)).await();
        String topic = lab.topic("orders", 1);
        ClientAttempt withBrokers = ClientAttempt.of(() -> write(lab.connection(), topic));
        var oldClients = ScalaEra.ask(new Request.OldClients(lab.cluster().address(), topic, lab.group("old")));

        Map<String, Object> oldBroker = Map.of("bootstrap.servers", old.broker());
        ClientAttempt classic = ClientAttempt.of(() -> read(lab, oldBroker, GroupMode.CLASSIC_EAGER, old.name()));
        ClientAttempt kip848 = ClientAttempt.of(() -> read(lab, oldBroker, GroupMode.KIP_848, old.name()));

        Map<String, Object> zooKeeperOnly = Map.of("zookeeper.connect", old.zooKeeper());
        Addresses addresses = new Addresses(
                ClientAttempt.of(() -> read(lab, zooKeeperOnly, GroupMode.CLASSIC_EAGER, old.name())),
                ClientAttempt.of(() -> write(zooKeeperOnly, old.name())),
                withBrokers);
        return new Result(oldClients.await(), classic, kip848, addresses);
    }

    private static int read(Lab lab, Map<String, Object> connection, GroupMode mode, String topic) {
        var settings = ScalaEra.consumerSettings(lab, connection).mode(mode).group(mode.name() + "-" + topic);
        try (var consumer = new KafkaConsumer<String, String>(settings.toMap())) {
            consumer.subscribe(List.of(topic));
            return Polling.take(1, () -> consumer.poll(Polling.TIMEOUT)).size();
        }
    }

    private static int write(Map<String, Object> connection, String topic) {
        try (var producer = new KafkaProducer<>(connection, new StringSerializer(), new StringSerializer())) {
            var sent = Deadline.get("the broker to take a record", producer.send(new ProducerRecord<>(topic, "order")));
            return sent.hasOffset() ? 1 : 0;
        }
    }

    /** Today's clients, given only ZooKeeper's address or only a broker's. */
    public record Addresses(
            ClientAttempt consumerByZooKeeper, ClientAttempt producerByZooKeeper, ClientAttempt producerByBroker) {}

    /** The old consumers on today's broker, and today's consumer on the old one. */
    public record Result(Reply.OldClients old, ClientAttempt classic, ClientAttempt kip848, Addresses addresses)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("consumer", "broker", "result")
                    .row("1.1.1 high-level", "today", old.highLevel())
                    .row("1.1.1 SimpleConsumer", "today", old.lowLevel())
                    .row("1.1.1 KafkaConsumer", "today", old.java())
                    .row("today, classic", "1.1.1", classic)
                    .row("today, KIP-848", "1.1.1", kip848));
            out.blank();
            out.table(new Table("a ZooKeeper client's first message to", "result")
                    .row("ZooKeeper", old.greetingZooKeeper())
                    .row("today's broker", old.greetingTheBroker()));
            out.blank();
            out.table(new Table("today's", "given only", "result")
                    .row("consumer", "zookeeper.connect", addresses.consumerByZooKeeper())
                    .row("producer", "zookeeper.connect", addresses.producerByZooKeeper())
                    .row("producer", "bootstrap.servers", addresses.producerByBroker()));
            out.answer(
                    "%d of 2 Scala consumers and %d of 3 Java ones read across the eras. %d of 2 clients connect by"
                            + " zookeeper.connect.",
                    working(old.highLevel(), old.lowLevel()),
                    working(old.java(), classic, kip848),
                    working(addresses.consumerByZooKeeper(), addresses.producerByZooKeeper()));
        }

        private static long working(ClientAttempt... attempts) {
            return Stream.of(attempts).filter(ClientAttempt.WORKS::equals).count();
        }
    }
}

package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A topic of payments, a database for them, and SQL consumers on threads of their own. */
final class PaymentsFixture {
    /** Below each of the timeouts that a stop must not wait out, the shortest of which is 30 s. */
    private static final Duration PROMPT_STOP = Duration.ofSeconds(20);

    final Lab lab;
    final String topic;
    final String group;
    final TestDatabase database = TestDatabase.create();
    /** The settings of the members that start from now on. */
    final Map<String, Object> config;

    private final int partitions;
    private int paid;

    PaymentsFixture(Lab lab, GroupMode mode, int partitions) throws SQLException {
        this.lab = lab;
        this.partitions = partitions;
        topic = lab.topic("payments", partitions);
        group = lab.group("ledger");
        try (var connection = database.connect()) {
            TestDatabase.execute(connection, "CREATE TABLE payments (amount BIGINT NOT NULL)");
            OffsetTable.create(connection);
        }
        config = lab.connection();
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    }

    TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    /** Sends the next payments, to the partitions in turn. Over all calls their amounts are 1, 2, 3 and so on. */
    void pay(int count) {
        lab.send(IntStream.range(paid, paid + count)
                .mapToObj(n -> new ProducerRecord<String, String>(topic, n % partitions, null, String.valueOf(n + 1)))
                .toList());
        paid += count;
    }

    String topicId() {
        var topics = lab.admin().describeTopics(List.of(topic)).allTopicNames();
        return Deadline.get("the topic's id", topics).get(topic).topicId().toString();
    }

    void addRow(int partition, long next) throws SQLException {
        database.inTransaction(sql -> new OffsetTable(group).start(sql, partition(partition), topicId(), next));
    }

    Optional<StoredOffset> row(int partition) {
        try {
            return database.inTransaction(sql -> new OffsetTable(group).find(sql, partition(partition)));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    long stored(int partition) {
        return row(partition).map(StoredOffset::next).orElse(-1L);
    }

    /** The payments in the database, lowest first. */
    List<Long> amounts() throws SQLException {
        return database.numbers("SELECT amount FROM payments ORDER BY amount");
    }

    void assertEachPaymentCountedOnce() throws SQLException {
        assertThat(amounts()).isEqualTo(LongStream.rangeClosed(1, paid).boxed().toList());
    }

    RunningConsumer start(String name) {
        return start(name, database, new PaymentHandler());
    }

    RunningConsumer start(String name, Database through, PaymentHandler handler) {
        return new RunningConsumer(name, new SqlConsumer<>(config, through, handler), handler.outcomes);
    }

    SqlConsumerBuilder builder() {
        return SqlConsumer.builder(config, database);
    }

    RunningConsumer start(String name, SqlConsumerBuilder builder) {
        return start(name, builder, new PaymentHandler());
    }

    RunningConsumer start(String name, SqlConsumerBuilder builder, PaymentHandler handler) {
        return new RunningConsumer(name, builder.build(handler), handler.outcomes);
    }

    /** The members that start from now on reach the broker through it. */
    CuttableNetwork cuttableNetwork() {
        lab.requireLabBroker("puts a relay in front of the broker");
        CuttableNetwork network = CuttableNetwork.to(lab.cluster().address());
        config.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, network.bootstrapServers());
        return network;
    }

    /** Runs the statement that a failure's message ends with. */
    void runTheRepairIn(Throwable failure) throws SQLException {
        assertThat(failure).isInstanceOf(CannotContinueException.class).hasMessageContaining("run: UPDATE");
        database.execute(failure.getMessage().substring(failure.getMessage().indexOf("UPDATE")));
    }

    final class RunningConsumer implements AutoCloseable {
        final List<SqlHandler.Outcome> outcomes;
        final SqlConsumer<String, String> consumer;
        final Thread thread;

        private final FutureTask<Boolean> ended;
        private boolean failureSeen;

        RunningConsumer(String name, SqlConsumer<String, String> consumer, List<SqlHandler.Outcome> outcomes) {
            this.consumer = consumer;
            this.outcomes = outcomes;
            ended = new FutureTask<>(() -> {
                try (consumer) {
                    consumer.run(List.of(topic));
                    return true;
                }
            });
            thread = new Thread(ended, name);
            thread.start();
        }

        /** Ends early, with the member's exception, if the member fails. */
        void await(String what, BooleanSupplier condition) {
            Deadline.until(what, () -> condition.getAsBoolean() || ended.isDone());
            if (!condition.getAsBoolean()) {
                throw new AssertionError("The consumer ended before " + what, awaitFailure());
            }
        }

        /** Waits until the stored offsets are the ends of the log. */
        void awaitCaughtUp() {
            lab.topics()
                    .endOffsets(topic, partitions)
                    .forEach((partition, end) -> await(
                            "stored offset " + end + " of " + partition, () -> stored(partition.partition()) == end));
        }

        Throwable awaitFailure() {
            Deadline.until("the consumer to stop by itself", ended::isDone);
            failureSeen = true;
            return catchThrowable(() -> Deadline.get("its failure", ended));
        }

        @Override
        public void close() {
            consumer.stop();
            if (!failureSeen) {
                Deadline.get("the consumer to stop", PROMPT_STOP, ended);
            }
        }
    }
}

package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import kafkalab.oldvsnew.Settings;
import kafkalab.oldvsnew.exactlyonce.Ledger;
import kafkalab.oldvsnew.exactlyonce.Sqlite;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** A topic of payments, a ledger in a file, and SQL consumers on threads of their own. */
final class Rig {
    final Lab lab;
    final String topic;
    final String group;
    final Path file;
    final Database database;
    final Ledger ledger;
    final History history;
    /** The settings of the members that start from now on. */
    final Map<String, Object> config;

    private final int partitions;
    private int paid;

    Rig(Lab lab, GroupMode mode, int partitions) throws SQLException {
        this.lab = lab;
        this.partitions = partitions;
        topic = lab.topic("payments", partitions);
        group = lab.group("ledger");
        file = lab.folder().resolve("ledger.db");
        database = Sqlite.at(file);
        ledger = Ledger.open(database);
        history = lab.history("SQL consumers");
        config = Settings.inGroup(lab.connection(), mode, group);
    }

    TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    /** Sends the next payments. Over all calls their amounts are 1, 2, 3 and so on. */
    void pay(int count) {
        lab.send(Ledger.payments(topic, partitions, paid + count).subList(paid, paid + count));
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

    void assertEachPaymentCountedOnce() throws SQLException {
        assertThat(ledger.amounts())
                .isEqualTo(LongStream.rangeClosed(1, paid).boxed().toList());
        assertThat(ledger.balance()).isEqualTo(paid * (paid + 1L) / 2);
    }

    Member start(String name) {
        return start(name, database, new Payments());
    }

    Member start(String name, Database through, Payments handler) {
        return new Member(new SqlConsumer<>(config, through, handler), history.member(name), handler);
    }

    /** Adds each payment to the ledger, and notes how each transaction ended. */
    static class Payments implements SqlHandler<String, String> {
        final List<Outcome> outcomes = new CopyOnWriteArrayList<>();

        @Override
        public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
            Ledger.add(transaction, record);
        }

        @Override
        public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
            outcomes.add(outcome);
        }
    }

    final class Member implements AutoCloseable {
        final List<SqlHandler.Outcome> outcomes;

        private final SqlConsumer<String, String> consumer;
        private final FutureTask<Boolean> ended;
        private boolean failureSeen;

        private Member(SqlConsumer<String, String> consumer, Recorder recorder, Payments handler) {
            this.consumer = consumer;
            outcomes = handler.outcomes;
            ended = new FutureTask<>(() -> {
                try (consumer) {
                    consumer.run(List.of(topic), recorder);
                    return true;
                }
            });
            new Thread(ended, recorder.name()).start();
        }

        /** Ends early, with the member's exception, if the member fails. */
        void await(String what, BooleanSupplier condition) {
            Deadline.until(what, () -> condition.getAsBoolean() || (ended.isDone() && !Deadline.get(what, ended)));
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
                Deadline.get("the consumer to stop", ended);
            }
        }
    }
}

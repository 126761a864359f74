package kafkalab.contract;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.exactlyonce.sql.OffsetTable;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumer;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.MemberConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The poll loops that people take to work, each started as its manual says, with one thread for the records. */
enum PollLoop {
    CONSUMER_GROUP {
        @Override
        Started start(Setup setup) {
            var config = setup.readUncommitted() ? MemberConfig.readUncommitted(setup.config()) : setup.config();
            var group = ConsumerGroup.<String, String>start(1, config, List.of(setup.topic()), setup::workAndFinish);
            return new Started(group::await, () -> group.close(setup.timeToStop()));
        }
    },
    POOL {
        @Override
        Started start(Setup setup) {
            var builder = ConsumerThreadHandler.builder(
                            setup.config(), new StringDeserializer(), new StringDeserializer())
                    .topics(setup.topic())
                    .workers(1)
                    .drainTimeout(setup.timeToStop());
            var pool = (setup.readUncommitted() ? builder.readUncommitted() : builder).start(setup::workAndFinish);
            return new Started(pool::await, pool::close);
        }
    },
    SQL_CONSUMER {
        @Override
        Started start(Setup setup) throws SQLException {
            Database database = () ->
                    DriverManager.getConnection("jdbc:sqlite:" + setup.folder().resolve("shop.db"));
            try (Connection connection = database.connect()) {
                OffsetTable.create(connection);
            }
            var builder = SqlConsumer.builder(setup.config(), database);
            var consumer = (setup.readUncommitted() ? builder.readUncommitted() : builder).build(new InSql(setup));
            Step run = () -> {
                try (consumer) {
                    consumer.run(List.of(setup.topic()));
                }
            };
            return new Started(run, consumer::stop);
        }
    };

    abstract Started start(Setup setup) throws Exception;

    /**
     * @param folder stays the same from one start to the next, as a database does
     * @param finished is told each value whose work has taken effect
     * @param timeToStop how long a stop waits for the handler, where the loop lets the user choose
     */
    record Setup(
            Map<String, Object> config,
            String topic,
            Path folder,
            boolean readUncommitted,
            Duration timeToStop,
            Consumer<String> work,
            Consumer<String> finished) {
        void workAndFinish(ConsumerRecord<String, String> record) {
            work.accept(record.value());
            if (!Thread.currentThread().isInterrupted()) {
                finished.accept(record.value());
            }
        }
    }

    /** {@code run} returns when the loop has ended, or throws what ended it. */
    record Started(Step run, Step stop) {}

    interface Step {
        void take() throws Exception;
    }

    /** Work in a transaction takes effect when its batch commits. */
    private record InSql(Setup setup, List<String> applied) implements SqlHandler<String, String> {
        InSql(Setup setup) {
            this(setup, new ArrayList<>());
        }

        @Override
        public void apply(Connection transaction, ConsumerRecord<String, String> record) {
            setup.work().accept(record.value());
            if (!Thread.currentThread().isInterrupted()) {
                applied.add(record.value());
            }
        }

        @Override
        public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
            if (outcome == Outcome.COMMITTED) {
                applied.forEach(setup.finished());
            }
            applied.clear();
        }
    }
}

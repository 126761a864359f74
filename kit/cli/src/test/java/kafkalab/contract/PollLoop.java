package kafkalab.contract;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.MemberConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The poll loops that people take to work, each started as its manual says, with one thread for the records. */
enum PollLoop {
    CONSUMER_GROUP {
        @Override
        Started start(Setup setup) {
            var config = setup.readUncommitted() ? MemberConfig.readUncommitted(setup.config()) : setup.config();
            var group = ConsumerGroup.<String, String>start(1, config, List.of(setup.topic()), setup::workAndFinish);
            return new Started(group::await, () -> group.close(setup.timeToStop()));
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
}

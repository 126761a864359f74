package kafkalab.pool.internal.scheduling;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.pool.Ordering;
import kafkalab.pool.internal.offsets.PartitionProgress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of the ready keys goes first. A letter is one record of that key, and a key with half of all records is hot. */
class KeyPriorityTest {
    private final KeyQueues<String, String> queues = new KeyQueues<>(2);
    private final Ownership owner = new Ownership(P0);
    private final StringBuilder keyAtOffset = new StringBuilder();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            keys that are not hot start as they came | abdcc           | abdcc
            a key that turns hot passes new ones     | abcc            | ccab
            hot keys, then begun ones, then new ones | aabccc          | accacb
            a begun key and a new key get their turn | aabcccccccccccc | accacccbccccccc
            """)
    void recordsStartInThisOrder(String name, String fetched, String started) {
        add(owner, fetched);

        assertThat(runOneByOne()).isEqualTo(started);
    }

    @Test
    void withdrawnRecordsDoNotKeepAKeyFromTurningHot() {
        Ownership leaving = new Ownership(P1);
        add(leaving, "xxxyz");
        Attempt<String, String> running = queues.start();
        leaving.ended = true;
        queues.withdrawEnded();
        queues.finish(running);

        add(owner, "abcc");

        assertThat(runOneByOne()).isEqualTo("ccab");
    }

    private void add(Ownership ownership, String keys) {
        for (int i = 0; i < keys.length(); i++) {
            char key = keys.charAt(i);
            queues.add(new Task<>(
                    ownership,
                    new PartitionProgress(null).add(keyAtOffset.length(), 0, 1, 0),
                    OrderingKey.of(Ordering.KEY, ownership.partition(), new byte[] {(byte) key}, 0),
                    null,
                    null,
                    null));
            keyAtOffset.append(key);
        }
    }

    private String runOneByOne() {
        StringBuilder started = new StringBuilder();
        while (queues.hasReady()) {
            Attempt<String, String> attempt = queues.start();
            started.append(keyAtOffset.charAt((int) attempt.task().slot().offset()));
            queues.finish(attempt);
        }
        return started.toString();
    }
}

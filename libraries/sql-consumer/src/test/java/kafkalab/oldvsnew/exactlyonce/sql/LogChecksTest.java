package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

class LogChecksTest {
    private static final TopicPartition PAYMENTS = new TopicPartition("payments", 0);

    private final MockConsumer<String, String> consumer = new MockConsumer<>("none");

    @Test
    void aLogThatWasCutIsToldFromRecordsThatWereDeleted() {
        consumer.updateBeginningOffsets(Map.of(PAYMENTS, 3L));
        consumer.updateEndOffsets(Map.of(PAYMENTS, 10L));
        LogChecks log = new LogChecks(consumer, TopicIds.admin(Map.of()));

        assertThat(log.explain(new OffsetOutOfRangeException(Map.of(PAYMENTS, 1L))))
                .hasMessageContaining("payments-0 is 1, and its log starts at 3 and ends at 10. Records were deleted");
        assertThat(log.explain(new LogTruncationException(Map.of(PAYMENTS, 25L), Map.of())))
                .hasMessageContaining("payments-0 is 25, and its log starts at 3 and ends at 10. The log was cut");
    }

    /** The caller decides by the exception's type whether to try again. */
    @Test
    void theAdminClientsOwnFailureComesThroughUnwrapped() {
        TimeoutException away = new TimeoutException("no broker answered");
        LogChecks log = new LogChecks(
                consumer,
                TopicIds.admin(Map.of("payments", TopicIds.withId(Uuid.ONE_UUID).thenApply(description -> {
                    throw away;
                }))));

        assertThatThrownBy(() -> log.topicId("payments")).isSameAs(away);
    }
}

package kafkalab.deserializers.solutions;

import java.time.Duration;
import java.util.List;
import kafkalab.deserializers.exercises.PollTurn;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RecordDeserializationException;

public final class PastThePillAnswers {
    private PastThePillAnswers() {}

    private abstract static class OnPill implements PollTurn {
        @Override
        public void turn(KafkaConsumer<String, Long> consumer, Inbox inbox) {
            try {
                consumer.poll(Duration.ofMillis(100)).forEach(inbox::handle);
            } catch (RecordDeserializationException pill) {
                recover(consumer, inbox, pill);
            }
        }

        abstract void recover(KafkaConsumer<String, Long> consumer, Inbox inbox, RecordDeserializationException pill);
    }

    @AlsoRight
    public static class SeeksBackWhenTheStoreIsDown extends OnPill {
        @Override
        void recover(KafkaConsumer<String, Long> consumer, Inbox inbox, RecordDeserializationException pill) {
            consumer.seek(pill.topicPartition(), consumer.position(pill.topicPartition()) + 1);
            try {
                inbox.park(pill);
            } catch (StoreDown e) {
                consumer.seek(pill.topicPartition(), pill.offset());
            }
        }
    }

    @Wrong("The consumer is stuck")
    public static class SeeksToThePill extends OnPill {
        @Override
        void recover(KafkaConsumer<String, Long> consumer, Inbox inbox, RecordDeserializationException pill) {
            inbox.park(pill);
            consumer.seek(pill.topicPartition(), pill.offset());
        }
    }

    @Wrong("offset 3 of partition 0 was handled 0 times")
    public static class SkipsTheRestOfThePartition extends OnPill {
        @Override
        void recover(KafkaConsumer<String, Long> consumer, Inbox inbox, RecordDeserializationException pill) {
            inbox.park(pill);
            consumer.seekToEnd(List.of(pill.topicPartition()));
        }
    }

    @Wrong("The store was down")
    public static class SeeksFirst extends OnPill {
        @Override
        void recover(KafkaConsumer<String, Long> consumer, Inbox inbox, RecordDeserializationException pill) {
            consumer.seek(pill.topicPartition(), pill.offset() + 1);
            inbox.park(pill);
        }
    }
}

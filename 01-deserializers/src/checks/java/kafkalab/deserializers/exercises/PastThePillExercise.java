package kafkalab.deserializers.exercises;

import static kafkalab.support.exercise.Feedback.require;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Topics;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = PastThePill.class)
public class PastThePillExercise {
    private static final int MOST_FAILED_POLLS = 10;

    @Test
    @Order(1)
    void losesNothingAroundOneBadRecord(Answer<PollTurn> answer, Lab lab) {
        run(answer.create(), lab, 0, "..X..");
    }

    @Test
    @Order(2)
    void losesNothingOnTwoPartitions(Answer<PollTurn> answer, Lab lab) {
        run(answer.create(), lab, 0, "X.XX...X", "....X.....");
    }

    @Test
    @Order(3)
    void losesNothingWhileTheStoreIsDown(Answer<PollTurn> answer, Lab lab) {
        run(answer.create(), lab, 2, ".X.");
    }

    /** Each layout is a partition, with a dot for a good record and an X for a bad one. */
    private static void run(PollTurn answer, Lab lab, int outages, String... layouts) {
        String topic = lab.topic("pills", layouts.length);
        List<ProducerRecord<String, byte[]>> records = new ArrayList<>();
        for (int partition = 0; partition < layouts.length; partition++) {
            for (char kind : layouts[partition].toCharArray()) {
                records.add(new ProducerRecord<>(topic, partition, null, new byte[kind == 'X' ? 3 : Long.BYTES]));
            }
        }
        lab.send(new StringSerializer(), new ByteArraySerializer(), records);

        Tally tally = new Tally(outages);
        try (var consumer = new WatchedConsumer(Bench.config(lab))) {
            List<TopicPartition> partitions = Topics.partitions(topic, layouts.length);
            consumer.assign(partitions);
            Deadline deadline = Deadline.waitingFor("your turns to reach the end of the topic");
            while (partitions.stream().anyMatch(each -> consumer.position(each) < layouts[each.partition()].length())) {
                deadline.check();
                try {
                    answer.turn(consumer, tally);
                } catch (PollTurn.StoreDown allowed) {
                    // The next turn tries again.
                }
            }
        }
        for (int partition = 0; partition < layouts.length; partition++) {
            tally.requireEachOnce(partition, layouts[partition]);
        }
    }

    private static String place(int partition, long offset) {
        return "offset " + offset + " of partition " + partition;
    }

    /** Notices a consumer that is stuck from its failed polls, with no need to wait. */
    private static final class WatchedConsumer extends KafkaConsumer<String, Long> {
        private final Map<String, Integer> failures = new HashMap<>();

        WatchedConsumer(Map<String, Object> config) {
            super(config, new StringDeserializer(), new LongDeserializer());
        }

        @Override
        public ConsumerRecords<String, Long> poll(Duration timeout) {
            try {
                return super.poll(timeout);
            } catch (RecordDeserializationException pill) {
                String place = place(pill.topicPartition().partition(), pill.offset());
                int count = failures.merge(place, 1, Integer::sum);
                require(count < MOST_FAILED_POLLS, "The consumer is stuck: %d polls failed at %s.", count, place);
                throw pill;
            }
        }
    }

    private static final class Tally implements PollTurn.Inbox {
        private final Map<String, Integer> times = new HashMap<>();
        private final Set<String> refused = new HashSet<>();
        private int outages;

        Tally(int outages) {
            this.outages = outages;
        }

        @Override
        public void handle(ConsumerRecord<String, Long> record) {
            times.merge(place(record.partition(), record.offset()), 1, Integer::sum);
        }

        @Override
        public void park(RecordDeserializationException pill) {
            String place = place(pill.topicPartition().partition(), pill.offset());
            if (outages-- > 0) {
                refused.add(place);
                throw new PollTurn.StoreDown();
            }
            times.merge(place, 1, Integer::sum);
        }

        void requireEachOnce(int partition, String layout) {
            for (int offset = 0; offset < layout.length(); offset++) {
                String place = place(partition, offset);
                boolean bad = layout.charAt(offset) == 'X';
                int count = times.getOrDefault(place, 0);
                require(
                        count == 1,
                        "The %s record at %s was %s %d times, not once.%s\nThe partition holds %s (X is a bad record).",
                        bad ? "bad" : "good",
                        place,
                        bad ? "parked" : "handled",
                        count,
                        refused.contains(place) ? "\nThe store was down when you first tried to park it." : "",
                        layout);
            }
        }
    }
}

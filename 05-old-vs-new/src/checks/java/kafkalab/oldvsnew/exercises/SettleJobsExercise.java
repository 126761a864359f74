package kafkalab.oldvsnew.exercises;

import static kafkalab.support.exercise.Feedback.require;
import static org.apache.kafka.clients.consumer.AcknowledgeType.ACCEPT;
import static org.apache.kafka.clients.consumer.AcknowledgeType.REJECT;
import static org.apache.kafka.clients.consumer.AcknowledgeType.RELEASE;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import kafkalab.oldvsnew.experiments.whatisnew.Acknowledgements;
import kafkalab.oldvsnew.experiments.whatisnew.ShareSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = SettleJobs.class, seconds = 10)
public class SettleJobsExercise {
    public interface Policy {
        AcknowledgeType settle(ConsumerRecord<String, String> job, Shop shop);
    }

    public interface Shop {
        void print(String label) throws IOException;

        void park(String label) throws IOException;
    }

    private static final String FINE = "fine";
    private static final String MALFORMED = "malformed";
    private static final String JAMS_TWICE = "jams twice";
    private static final String ALWAYS_JAMS = "always jams";

    @Test
    @Order(1)
    void aJobThatPrintsIsDone(Answer<Policy> answer) {
        expect(answer, FINE, 1, new RiggedShop(true), ACCEPT, 0);
        expect(answer, FINE, 3, new RiggedShop(true), ACCEPT, 0);
    }

    @Test
    @Order(2)
    void aMalformedJobIsParkedAtOnce(Answer<Policy> answer) {
        expect(answer, MALFORMED, 1, new RiggedShop(true), REJECT, 1);
    }

    @Test
    @Order(3)
    void aJamGetsThreeTriesByWhicheverMembers(Answer<Policy> answer) {
        expect(answer, ALWAYS_JAMS, 1, new RiggedShop(true), RELEASE, 0);
        expect(answer, ALWAYS_JAMS, 2, new RiggedShop(true), RELEASE, 0);
        expect(answer, ALWAYS_JAMS, 3, new RiggedShop(true), REJECT, 1);
    }

    @Test
    @Order(4)
    void aJobThatCannotBeParkedComesAgain(Answer<Policy> answer) {
        expect(answer, MALFORMED, 1, new RiggedShop(false), RELEASE, 0);
        expect(answer, ALWAYS_JAMS, 3, new RiggedShop(false), RELEASE, 0);

        RiggedShop shop = new RiggedShop(true);
        AcknowledgeType fourth = answer.create().settle(delivery(ALWAYS_JAMS, 4), shop);
        require(
                fourth == REJECT && shop.parked.size() == 1,
                "A job jammed three times and could not be parked, so it came a fourth time. Now it can be parked.%n"
                        + "You answered %s and parked it %d times.",
                fourth,
                shop.parked.size());
    }

    @Test
    @Order(5)
    void onTheBrokerEveryJobEndsPrintedOrParked(Answer<Policy> answer, Lab lab) {
        String group = lab.group("printers");
        Map<String, Object> config = ShareSettings.forGroup(lab, group).toMap();
        String topic = lab.topic("labels", 1);
        lab.send(Stream.of(ALWAYS_JAMS, JAMS_TWICE, MALFORMED, FINE)
                .map(label -> new ProducerRecord<String, String>(topic, label))
                .toList());
        Policy policy = answer.create();
        RiggedShop shop = new RiggedShop(true);

        try (var consumer = new KafkaShareConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            Deadline.until("the broker to count every job as settled", () -> {
                consumer.poll(Duration.ofMillis(20))
                        .forEach(job -> consumer.acknowledge(job, policy.settle(job, shop)));
                consumer.commitSync();
                return !shop.tried.isEmpty() && Acknowledgements.hasNoLag(lab, group);
            });
        }

        Collections.sort(shop.printed);
        Collections.sort(shop.parked);
        require(
                shop.printed.equals(List.of(FINE, JAMS_TWICE)) && shop.parked.equals(List.of(ALWAYS_JAMS, MALFORMED)),
                "One member settled four jobs. It should print [%s, %s] and park [%s, %s].%nIt printed %s and parked %s.",
                FINE,
                JAMS_TWICE,
                ALWAYS_JAMS,
                MALFORMED,
                shop.printed,
                shop.parked);
    }

    /** Each delivery goes to a new member. */
    private static void expect(
            Answer<Policy> answer, String label, int delivery, RiggedShop shop, AcknowledgeType wanted, int parks) {
        AcknowledgeType given = answer.create().settle(delivery(label, delivery), shop);
        String situation = "Delivery " + delivery + " of the job \"" + label
                + "\" went to a member that had not seen it" + (shop.canPark ? "" : ", while parking fails");
        require(shop.tried.size() == 1, "%s.%nYou called print %d times, not once.", situation, shop.tried.size());
        require(given == wanted, "%s.%nYou answered %s, %s.", situation, given, consequence(given));
        require(
                shop.parked.size() == parks,
                "%s.%nYou parked it %d times, not %d.",
                situation,
                shop.parked.size(),
                parks);
    }

    private static String consequence(AcknowledgeType given) {
        if (given == ACCEPT) {
            return "so the broker counts it as processed, and it never comes again";
        }
        if (given == REJECT) {
            return "so the broker counts it as failed, and it never comes again";
        }
        return given == RELEASE ? "so it comes again" : "which does not settle it";
    }

    private static ConsumerRecord<String, String> delivery(String label, int count) {
        return new ConsumerRecord<>(
                "labels",
                0,
                0,
                0,
                TimestampType.CREATE_TIME,
                0,
                label.length(),
                null,
                label,
                new RecordHeaders(),
                Optional.empty(),
                Optional.of((short) count));
    }

    /** A shop that does what each label says, and remembers what it was asked. */
    private static final class RiggedShop implements Shop {
        final boolean canPark;
        final List<String> tried = new ArrayList<>();
        final List<String> printed = new ArrayList<>();
        final List<String> parked = new ArrayList<>();

        RiggedShop(boolean canPark) {
            this.canPark = canPark;
        }

        @Override
        public void print(String label) throws IOException {
            tried.add(label);
            if (label.equals(MALFORMED)) {
                throw new IllegalArgumentException("The label has no address.");
            }
            if (label.equals(ALWAYS_JAMS) || (label.equals(JAMS_TWICE) && Collections.frequency(tried, label) <= 2)) {
                throw new IOException("Paper jam.");
            }
            printed.add(label);
        }

        @Override
        public void park(String label) throws IOException {
            if (!canPark) {
                throw new IOException("The shelf is full.");
            }
            parked.add(label);
        }
    }
}

package kafkalab.oldvsnew.solutions;

import java.io.IOException;
import kafkalab.oldvsnew.exercises.SettleJobsExercise;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public class SettleJobs implements SettleJobsExercise.Policy {
    private static final int TRIES = 3;

    @Override
    public AcknowledgeType settle(ConsumerRecord<String, String> job, SettleJobsExercise.Shop shop) {
        try {
            shop.print(job.value());
            return AcknowledgeType.ACCEPT;
        } catch (IllegalArgumentException malformed) {
            return giveUp(job, shop);
        } catch (IOException jam) {
            // The broker counts, because the next try may be another member's.
            return job.deliveryCount().orElseThrow() < TRIES ? AcknowledgeType.RELEASE : giveUp(job, shop);
        }
    }

    private static AcknowledgeType giveUp(ConsumerRecord<String, String> job, SettleJobsExercise.Shop shop) {
        try {
            shop.park(job.value());
            return AcknowledgeType.REJECT;
        } catch (IOException notParked) {
            return AcknowledgeType.RELEASE;
        }
    }
}

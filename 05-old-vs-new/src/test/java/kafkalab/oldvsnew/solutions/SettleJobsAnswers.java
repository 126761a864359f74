package kafkalab.oldvsnew.solutions;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import kafkalab.oldvsnew.exercises.SettleJobsExercise.Policy;
import kafkalab.oldvsnew.exercises.SettleJobsExercise.Shop;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public final class SettleJobsAnswers {
    private SettleJobsAnswers() {}

    /** Treats every I/O error alike, whether from printing or from parking. */
    @AlsoRight
    public static class ReleasesOnAnyIoError implements Policy {
        @Override
        public AcknowledgeType settle(ConsumerRecord<String, String> job, Shop shop) {
            try {
                if (prints(job, shop)) {
                    return AcknowledgeType.ACCEPT;
                }
                shop.park(job.value());
                return AcknowledgeType.REJECT;
            } catch (IOException e) {
                return AcknowledgeType.RELEASE;
            }
        }

        private boolean prints(ConsumerRecord<String, String> job, Shop shop) throws IOException {
            try {
                shop.print(job.value());
                return true;
            } catch (IllegalArgumentException | IOException e) {
                if (e instanceof IOException jam && !isLastTry(job)) {
                    throw jam;
                }
                return false;
            }
        }

        boolean isLastTry(ConsumerRecord<String, String> job) {
            return job.deliveryCount().orElseThrow() >= 3;
        }
    }

    @Wrong("Delivery 3 of the job \"always jams\"")
    public static class CountsTriesInMemory extends ReleasesOnAnyIoError {
        private final Map<Long, Integer> tries = new HashMap<>();

        @Override
        boolean isLastTry(ConsumerRecord<String, String> job) {
            return tries.merge(job.offset(), 1, Integer::sum) >= 3;
        }
    }

    @Wrong("it came a fourth time")
    public static class GivesUpOnlyAtExactlyThree extends ReleasesOnAnyIoError {
        @Override
        boolean isLastTry(ConsumerRecord<String, String> job) {
            return job.deliveryCount().orElseThrow() == 3;
        }
    }

    @Wrong("while parking fails")
    public static class RejectsWhatWasNotParked extends SettleJobs {
        @Override
        public AcknowledgeType settle(ConsumerRecord<String, String> job, Shop shop) {
            AcknowledgeType answer = super.settle(job, shop);
            boolean lastTry = job.deliveryCount().orElseThrow() >= 3;
            return answer == AcknowledgeType.RELEASE && lastTry ? AcknowledgeType.REJECT : answer;
        }
    }
}

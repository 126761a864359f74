package kafkalab.oldvsnew.exercises;

import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The members of a share group print labels. For each delivery of a job, a member's loop calls {@link #settle}, and
 * acknowledges the record as you say. Each member has its own instance of this class. Write the policy:
 *
 * <ul>
 *   <li>Try {@code shop.print} once for each delivery. A job that printed never comes again.
 *   <li>If it throws {@code IOException}, the printer is jammed. The job gets three tries in all, by whichever members.
 *   <li>If it throws {@code IllegalArgumentException}, the label is malformed, and another try is pointless.
 *   <li>A job that you give up on goes to {@code shop.park}, for a person to look at. It never comes again, and the
 *       broker must not count it as processed.
 *   <li>{@code shop.park} can throw {@code IOException} too. Then the job must come again.
 * </ul>
 *
 * <p>Both {@code print} and {@code park} take the label, which is {@code job.value()}.
 */
public class SettleJobs implements SettleJobsExercise.Policy {
    @Override
    public AcknowledgeType settle(ConsumerRecord<String, String> job, SettleJobsExercise.Shop shop) {
        return AcknowledgeType.ACCEPT;
    }
}

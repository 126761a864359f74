package kafkalab.pool.exercises;

import kafkalab.pool.exercises.OwnPoolExercise.Job;
import kafkalab.pool.exercises.OwnPoolExercise.Pool;

/**
 * The capstone: write a small pool of your own, without the classes of {@code kafkalab.pool}.
 *
 * <p>{@code run} subscribes {@code job.consumer()} to {@code job.topic()}, polls it, and has {@code job.workers()} call
 * {@code job.handle(record)} for each record. It returns once {@code job.stopping()} is true. The check then closes
 * the consumer, which revokes its partitions, and shuts the workers down.
 *
 * <ol>
 *   <li>Records of one key run one at a time, in order. Keys are never null, and {@code handle} never throws.
 *   <li>A stuck record holds up neither the poll loop nor other keys.
 *   <li>Progress is committed as you go, at least once a second, and never past an unfinished record.
 *   <li>With 200 records unfinished, fetching pauses. Finished ones do not count. A poll brings at most 50.
 *   <li>When a partition is revoked, its next owner runs no record a second time. For that, the
 *       handover may wait for every record that you have fetched.
 *   <li>When a partition is lost, as after an eviction, nothing more is committed for it. The loop goes on, and may be
 *       given that partition again.
 *   <li>A key whose records are all finished is forgotten within a second.
 * </ol>
 *
 * <p>Auto-commit is off. Each member of the group gets its own instance of this class.
 */
public class OwnPool implements Pool {
    @Override
    public void run(Job job) throws Exception {}
}

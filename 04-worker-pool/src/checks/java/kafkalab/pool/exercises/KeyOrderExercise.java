package kafkalab.pool.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** All but the last check play the workers themselves, and so choose the worst order on every run. */
@Exercise(starter = KeyOrder.class)
public class KeyOrderExercise {
    private final Deque<Runnable> handedOut = new ArrayDeque<>();
    private final List<Integer> ran = new ArrayList<>();

    /** Keeps each key's jobs in order. */
    public interface Dispatcher {
        void submit(byte[] key, Runnable job, Executor workers);

        int keysHeld();
    }

    @Test
    @Order(1)
    void aKeysJobsRunInOrder(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        IntStream.rangeClosed(1, 3).forEach(job -> submit(dispatcher, "alice", job));
        runNewestFirst();
        Feedback.require(
                ran.equals(List.of(1, 2, 3)),
                "Jobs 1, 2 and 3 each came with the bytes of the key \"alice\". They ran as %s.",
                ran);
    }

    @Test
    @Order(2)
    void aJobThatComesLateStillWaits(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        submit(dispatcher, "alice", 1);
        submit(dispatcher, "alice", 2);
        takeOldest().run();
        submit(dispatcher, "alice", 3);
        runNewestFirst();
        Feedback.require(
                ran.equals(List.of(1, 2, 3)),
                "Jobs 1 and 2 of one key were submitted, job 1 ended, and then job 3 came. They ran as %s.",
                ran);
    }

    @Test
    @Order(3)
    void otherKeysDoNotWait(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        submit(dispatcher, "Aa", 0);
        submit(dispatcher, "BB", 1); // The two have the same hash code.
        IntStream.rangeClosed(2, 50).forEach(job -> submit(dispatcher, "customer-" + job, job));
        takeOldest();
        runNewestFirst();
        Feedback.require(
                ran.size() == 50, "While one job was stuck, %d of 50 jobs with other keys waited.", 50 - ran.size());
    }

    @Test
    @Order(4)
    void aKeyNeedNotBeText(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        dispatcher.submit(new byte[] {0, 0, 0, (byte) 200}, () -> ran.add(200), handedOut::add);
        dispatcher.submit(new byte[] {0, 0, 0, (byte) 201}, () -> ran.add(201), handedOut::add);
        takeOldest();
        runNewestFirst();
        Feedback.require(
                ran.contains(201),
                "The keys were the integers 200 and 201, as four bytes each, and one waited for the other.\n"
                        + "A key need not be text: different bytes can decode to the same string.");
    }

    @Test
    @Order(5)
    void jobsWithNoKeyDoNotWait(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        submit(dispatcher, null, 1);
        submit(dispatcher, null, 2);
        takeOldest();
        runNewestFirst();
        Feedback.require(ran.contains(2), "A job with a null key was stuck, and the next one with a null key waited.");
    }

    @Test
    @Order(6)
    void aKeyThatIsDoneIsForgotten(Answer<Dispatcher> answer) {
        Dispatcher dispatcher = answer.create();
        IntStream.range(0, 100).forEach(job -> submit(dispatcher, "customer-" + job % 20, job));
        runNewestFirst();
        Feedback.require(
                dispatcher.keysHeld() == 0, "Every job is done, but %d keys are still held.", dispatcher.keysHeld());
    }

    @Test
    @Order(7)
    void itHoldsOnRealThreads(Answer<Dispatcher> answer) {
        int jobs = 20_000;
        int keys = 8;
        Dispatcher dispatcher = answer.create();
        AtomicIntegerArray doneOfKey = new AtomicIntegerArray(keys);
        AtomicInteger outOfTurn = new AtomicInteger();
        CountDownLatch done = new CountDownLatch(jobs);
        ExecutorService workers = Executors.newFixedThreadPool(4);
        try {
            IntStream.range(0, jobs).forEach(n -> {
                Runnable job = () -> {
                    if (doneOfKey.getAndIncrement(n % keys) != n / keys) {
                        outOfTurn.incrementAndGet();
                    }
                    done.countDown();
                };
                dispatcher.submit(new byte[] {(byte) (n % keys)}, job, workers);
            });
            Deadline.await("every job to run on four threads", done);
        } finally {
            workers.shutdownNow();
        }
        Feedback.require(outOfTurn.get() == 0, "On four threads, %d jobs ran out of turn.", outOfTurn.get());
    }

    private void submit(Dispatcher dispatcher, String key, int job) {
        dispatcher.submit(key == null ? null : key.getBytes(UTF_8), () -> ran.add(job), handedOut::add);
    }

    private Runnable takeOldest() {
        Feedback.require(!handedOut.isEmpty(), "Jobs were submitted, but the workers were given nothing.");
        return handedOut.removeFirst();
    }

    private void runNewestFirst() {
        while (!handedOut.isEmpty()) {
            handedOut.removeLast().run();
        }
    }
}

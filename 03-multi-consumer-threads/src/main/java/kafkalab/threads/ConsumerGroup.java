package kafkalab.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's members of a consumer group, each on its own thread. Any thread may call it, a shutdown hook too. The
 * monitor keeps resizing and closing apart. Members never take it, so waiting for them under it is safe.
 *
 * <p>When one member fails they all stop, and {@link #await} or {@link #close} throws the cause. Carrying on would only
 * hand the same record to the next member.
 */
public final class ConsumerGroup implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerGroup.class);

    /** What a member gets after its interrupt, to commit what it had finished and leave the group. */
    private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(10);

    private record Member(ConsumerRunnable<?, ?> loop, Thread thread) {}

    private final IntFunction<ConsumerRunnable<?, ?>> newMember;
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final AtomicReference<KafkaException> failure = new AtomicReference<>();
    private volatile Duration timeToStop = Duration.ofSeconds(30);

    private ConsumerGroup(IntFunction<ConsumerRunnable<?, ?>> newMember) {
        this.newMember = newMember;
    }

    /**
     * Starts the threads. They share the handler, so it must be thread-safe.
     *
     * @param config consumer settings, with {@code group.id} and the deserializers. Each member adds its number to
     *     {@code client.id} and to any {@code group.instance.id}.
     */
    public static <K, V> ConsumerGroup start(
            int threads, Map<String, ?> config, Collection<String> topics, RecordHandler<K, V> handler) {
        if (topics.isEmpty()) {
            throw new IllegalArgumentException("A group needs at least one topic.");
        }
        return start(threads, n -> new ConsumerRunnable<>(MemberConfig.numbered(config, n), topics, handler, null));
    }

    /**
     * Starts members of your own making, such as with a handler each. They are numbered from 1: put the number in any
     * {@code group.instance.id}.
     */
    public static ConsumerGroup start(int threads, IntFunction<ConsumerRunnable<?, ?>> newMember) {
        ConsumerGroup group = new ConsumerGroup(newMember);
        try {
            group.resize(threads);
            return group;
        } catch (RuntimeException | Error e) {
            try (group) { // The caller never gets the group, so the members that did start are stopped here.
                throw e;
            }
        }
    }

    /** Starts more members, or stops the newest and waits for them. A group that has stopped stays stopped. */
    public void resize(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("A group needs at least one thread, not " + threads + ".");
        }
        if (onMemberThread()) {
            throw new IllegalStateException("A handler cannot resize its group: it might have to wait for itself.");
        }
        synchronized (this) {
            while (members.size() < threads && isRunning()) {
                add(members.size() + 1);
            }
            List<Member> surplus = members.stream().skip(threads).toList();
            surplus.forEach(member -> member.loop().leave());
            join(surplus);
            members.removeAll(surplus);
        }
    }

    /** False once the group is closing, or a member has failed. */
    public boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** For a health check: why a running group cannot read, as when no broker answers or a topic does not exist. */
    public Optional<String> problem() {
        return members.stream()
                .flatMap(member -> member.loop().problem().stream())
                .findFirst();
    }

    /** Waits until the group is closed or a member fails, and then does as {@link #close} does. */
    public void await() throws InterruptedException {
        stopped.await();
        close();
    }

    /** Like {@link #close()}, with your own limit in place of the 30 s. */
    public void close(Duration timeToStop) {
        this.timeToStop = timeToStop; // A field, because a thread in await() may be the first to start waiting.
        close();
    }

    /**
     * Lets each member finish its current record, commit and close, and waits up to 30 s for that. A member that is
     * still busy then is interrupted, and its record stays uncommitted. Called from a handler, it only asks.
     *
     * @throws KafkaException if a member failed, or did not stop in time
     */
    @Override
    public void close() {
        stopAll();
        if (onMemberThread()) {
            return;
        }
        synchronized (this) {
            join(members);
        }
        KafkaException first = failure.get();
        if (first != null) {
            // A new one each time: try-with-resources cannot take the same exception from await and from close.
            throw new KafkaException(first.getMessage(), first.getCause());
        }
    }

    private void add(int number) {
        ConsumerRunnable<?, ?> loop = newMember.apply(number);
        Thread thread = new Thread(loop, "consumer-" + number);
        thread.setUncaughtExceptionHandler((failed, cause) -> {
            log.error("{} failed, so the group stops", failed.getName(), cause);
            fail(new KafkaException(failed.getName() + " failed: " + cause.getMessage(), cause));
        });
        members.add(new Member(loop, thread));
        thread.start();
        if (!isRunning()) {
            loop.stop(); // stopAll ran meanwhile, and may not have seen this member.
        }
    }

    private void fail(KafkaException cause) {
        failure.compareAndSet(null, cause);
        stopAll();
    }

    private void stopAll() {
        stopped.countDown();
        members.forEach(member -> member.loop().stop());
    }

    private boolean onMemberThread() {
        return members.stream().anyMatch(member -> member.thread().equals(Thread.currentThread()));
    }

    private void join(List<Member> leaving) {
        long deadline = System.nanoTime() + timeToStop.toNanos();
        List<Member> late = leaving.stream()
                .filter(member -> !endsBy(deadline, member.thread()))
                .toList();
        for (Member member : late) {
            fail(new KafkaException(member.thread().getName() + " did not stop within " + timeToStop.toMillis()
                    + " ms and was interrupted. What it has not committed will be handled again."));
            member.loop().abandon();
            member.thread().interrupt();
        }
        late.forEach(member -> endsBy(deadline + TIME_TO_LEAVE.toNanos(), member.thread()));
    }

    /** An interrupt is often the very reason for closing, so it is kept for the caller and does not end this wait. */
    private static boolean endsBy(long deadline, Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && deadline - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}

package kafkalab.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.errors.InterruptException;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private static final Duration BRIEF = Duration.ofMillis(20);

    @Test
    void aWaitEndsWhenItsConditionFirstHolds() {
        AtomicInteger checks = new AtomicInteger();

        Deadline.until("the third check", () -> checks.incrementAndGet() == 3);

        assertThat(checks).hasValue(3);
    }

    @Test
    void aWaitThatRunsOutSaysWhatItWaitedFor() {
        assertThatThrownBy(() -> Deadline.until("a record", BRIEF, () -> false))
                .hasMessage("Gave up after 20 ms waiting for a record.");
        assertThatThrownBy(() -> Deadline.get("a reply", BRIEF, new CompletableFuture<>()))
                .hasMessage("Gave up after 20 ms waiting for a reply.");
    }

    @Test
    void aShorterLimitReachesChildThreads() {
        FutureTask<Void> wait = new FutureTask<>(() -> Deadline.await("the gate", new CountDownLatch(1)), null);

        new Thread(() -> {
                    Deadline.limitThisThreadAndItsChildren(BRIEF);
                    new Thread(wait).start();
                })
                .start();

        assertThatThrownBy(() -> Deadline.get("the child", wait))
                .hasMessage("Gave up after 20 ms waiting for the gate.");
    }

    @Test
    void aFailedFutureThrowsItsOwnExceptionOrNamesACheckedOne() {
        RuntimeException refusal = new IllegalStateException();

        assertThatThrownBy(() -> Deadline.get("a reply", CompletableFuture.failedFuture(refusal)))
                .isSameAs(refusal);
        assertThatThrownBy(() -> Deadline.get("a reply", CompletableFuture.failedFuture(new IOException("disk full"))))
                .hasMessage("Failed while waiting for a reply: java.io.IOException: disk full");
    }

    @Test
    void anInterruptEndsAWaitAndStaysSet() {
        Thread.currentThread().interrupt();

        assertThatExceptionOfType(InterruptException.class).isThrownBy(() -> Deadline.until("nothing", () -> false));
        assertThat(Thread.interrupted()).isTrue();
    }
}

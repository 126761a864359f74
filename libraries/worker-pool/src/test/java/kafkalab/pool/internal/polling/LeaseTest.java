package kafkalab.pool.internal.polling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import kafkalab.pool.internal.clients.ClientConfigs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseTest {
    private long millis = 1_000_000;
    private long answers;
    private long end;
    private Lease lease;

    @Test
    void anAnswerIsGoodForNineTenthsOfTheSession() {
        join(Map.of("session.timeout.ms", 10_000));
        beat(3000);

        assertThat(millisUntilItEnds()).isBetween(8500L, 9000L);
    }

    @Test
    void itEndsWhenThePollThreadStandsStillThoughHeartbeatsGoOn() {
        join(Map.of("max.poll.interval.ms", 2000));

        assertThat(left()).isEqualTo(1800);
    }

    @ParameterizedTest(name = "a heartbeat each {0} ms")
    @CsvSource({"100, 1000", "5000, 10000", "20000, 30000"})
    void underKip848ItFollowsThePaceOfTheHeartbeats(int gap, long length) {
        join(Map.of("group.protocol", "consumer"));
        IntStream.range(0, 8).forEach(n -> beat(gap));

        assertThat(millisUntilItEnds()).isBetween(length - 200, length);
    }

    @Test
    void underKip848OneOutageDoesNotLengthenIt() {
        join(Map.of("group.protocol", "consumer"));
        IntStream.range(0, 8).forEach(n -> beat(100));
        beat(20_000);
        beat(100);

        assertThat(millisUntilItEnds()).isBetween(800L, 1000L);
    }

    @Test
    void onceItHasRunOutAnOldAnswerDoesNotBringItBackAndTheNextCountsOnlyAfterAPoll() {
        join(Map.of("session.timeout.ms", 10_000));
        beat(60_000);
        poll();
        assertThat(left()).isNegative();

        answers++;
        poll();
        assertThat(left()).as("this answer may say that the member is evicted").isNegative();
        poll();
        assertThat(left()).isPositive();
    }

    @Test
    void aHandoverKeepsItAliveButDoesNotBringItBack() {
        join(Map.of("session.timeout.ms", 10_000));
        IntStream.range(0, 10).forEach(n -> waitInHandover(3000));
        assertThat(left()).isPositive();

        waitInHandover(20_000);
        IntStream.range(0, 10).forEach(n -> waitInHandover(3000));
        assertThat(left()).isNegative();
    }

    private void join(Map<String, Object> settings) {
        Map<String, Object> config = new HashMap<>(settings);
        config.put("group.id", "g");
        lease = new Lease(() -> answers, new ClientConfigs(config), () -> millis * 1_000_000);
        end = lease.assigned();
    }

    /** Polls for that long, and then hears one answer. */
    private void beat(int gap) {
        IntStream.range(0, gap / 50 - 2).forEach(n -> poll());
        answers++;
        poll();
        poll();
    }

    private void poll() {
        millis += 50;
        end = lease.polled();
    }

    private void waitInHandover(int time) {
        millis += time;
        answers++;
        end = lease.waited();
    }

    private long left() {
        return end / 1_000_000 - millis;
    }

    private long millisUntilItEnds() {
        long start = millis;
        while (left() > 0) {
            poll();
        }
        return millis - start;
    }
}

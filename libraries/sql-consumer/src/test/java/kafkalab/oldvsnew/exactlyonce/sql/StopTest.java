package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.common.errors.InterruptException;
import org.junit.jupiter.api.Test;

/** A stop ends the run whatever the consumer is waiting for. The fixture fails a test whose run outlasts 20 s. */
@LabTest
class StopTest {
    @EachGroupMode
    void aStopNeedsNoAnswerFromTheBroker(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(3);
        StallingHandler handler = new StallingHandler();
        try (CuttableNetwork network = payments.cuttableNetwork();
                var a = payments.start("A", payments.database, handler)) {
            Deadline.await("a batch", handler.stalled);
            network.silence();
            handler.wake.countDown();
        }

        assertThat(payments.stored(0)).isEqualTo(payments.amounts().size());
    }

    @Test
    void aBatchThatIsUnderWayIsFinishedAndTheMemberLeaves(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        CountDownLatch working = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        var handler = PaymentHandler.then((transaction, record) -> {
            working.countDown();
            Deadline.await("the stop", stopped);
        });

        try (var a = payments.start("A", payments.database, handler)) {
            Deadline.await("the handler", working);
            a.consumer.stop();
            stopped.countDown();
        }

        payments.assertEachPaymentCountedOnce();
        assertThat(lab.groups().describe(payments.group).members()).isEmpty();
    }

    @Test
    void closeFromAnotherThreadInterruptsAHungHandlerAndKeepsNoneOfItsBatch(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        CountDownLatch hanging = new CountDownLatch(1);

        try (var a = payments.start("A", payments.database, hangsUntilInterrupted(hanging))) {
            Deadline.await("the handler", hanging);
            a.consumer.close();
        }

        assertNothingAppliedAndNoMember(payments);
    }

    @EachGroupMode
    void aHandlerThatReturnsOnAnInterruptHasNotFinished(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(3);
        CountDownLatch hanging = new CountDownLatch(1);

        try (var a = payments.start("A", payments.database, hangsUntilInterrupted(hanging))) {
            Deadline.await("the handler", hanging);
            a.thread.interrupt();
            assertThat(a.awaitFailure()).isInstanceOf(InterruptException.class);
        }

        assertNothingAppliedAndNoMember(payments);
    }

    private static PaymentHandler hangsUntilInterrupted(CountDownLatch hanging) {
        return PaymentHandler.then((transaction, record) -> {
            hanging.countDown();
            try {
                Deadline.await("an interrupt", new CountDownLatch(1));
            } catch (InterruptException restoresTheFlag) {
                assertThat(Thread.currentThread().isInterrupted()).isTrue();
            }
        });
    }

    private static void assertNothingAppliedAndNoMember(PaymentsFixture payments) throws SQLException {
        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
        assertThat(payments.lab.groups().describe(payments.group).members()).isEmpty();
    }
}

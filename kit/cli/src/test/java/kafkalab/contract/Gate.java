package kafkalab.contract;

import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import kafkalab.support.Deadline;

/** Work that hangs on one value until the gate opens. Interrupted, it does as many handlers do: restores the flag and returns. */
final class Gate implements Consumer<String> {
    private final String held;
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    Gate(String held) {
        this.held = held;
    }

    @Override
    public void accept(String value) {
        if (value.equals(held)) {
            reached.countDown();
            try {
                opened.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void awaitReached() {
        Deadline.await("the handler to reach " + held, reached);
    }

    void open() {
        opened.countDown();
    }
}

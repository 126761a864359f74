package kafkalab.support.network;

/** Holds up the threads that carry bytes while the network is silent. Its monitor guards {@link #shut}. */
final class Gate {
    private boolean shut;

    synchronized void shut() {
        shut = true;
    }

    synchronized void open() {
        shut = false;
        notifyAll();
    }

    /** Has no deadline, since silence lasts as long as its maker likes. Closing the network interrupts the wait. */
    synchronized void pass() throws InterruptedException {
        while (shut) {
            wait();
        }
    }
}

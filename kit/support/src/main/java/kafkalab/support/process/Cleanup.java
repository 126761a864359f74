package kafkalab.support.process;

/** Ctrl-C interrupts an experiment, and the waits that tidy up after it must still be able to wait. */
public final class Cleanup {
    private Cleanup() {}

    /** Runs the steps with this thread's interrupt put aside, and gives it back however they end. */
    public static void despiteInterrupt(Runnable steps) {
        boolean interrupted = Thread.interrupted();
        try {
            steps.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

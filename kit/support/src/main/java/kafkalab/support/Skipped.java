package kafkalab.support;

/** An experiment cannot run here. The lesson prints the reason and goes on; a test is reported as skipped. */
public final class Skipped extends RuntimeException {
    public Skipped(String reason) {
        super(reason);
    }
}

package kafkalab.scalaera.shared;

import java.io.Serializable;
import java.util.concurrent.Callable;
import kafkalab.support.LabException;
import org.apache.kafka.common.errors.InterruptException;

/** Whether a client worked, or else the name and message of what it threw. */
public record ClientAttempt(String name, String message) implements Serializable {
    public static final ClientAttempt WORKS = new ClientAttempt("works", "");

    /** Runs a client that returns how many records it moved. */
    public static ClientAttempt of(Callable<Integer> client) {
        try {
            return client.call() > 0 ? WORKS : new ClientAttempt("no records", "");
        } catch (InterruptException | LabException notTheClientsAnswer) {
            throw notTheClientsAnswer;
        } catch (Exception e) {
            return new ClientAttempt(e.getClass().getSimpleName(), e.getMessage() == null ? "" : e.getMessage());
        }
    }

    @Override
    public String toString() {
        return message.isEmpty() ? name : name + ": " + message;
    }
}

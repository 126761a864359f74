package kafkalab.benchmark.startup;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import kafkalab.support.LabException;

/** Spring's embedded broker listens on every address, with no password. So it may run only where nobody can call it. */
final class PrivateNetwork {
    private static final Path NAMESPACE = Path.of("/proc/self/ns/net");

    private PrivateNetwork() {}

    /** The run script names the namespace that it left in {@code OUTER_NETWORK}. */
    static void require() throws IOException {
        String outer = System.getenv("OUTER_NETWORK");
        boolean own = outer != null
                && Files.isSymbolicLink(NAMESPACE)
                && !Files.readSymbolicLink(NAMESPACE).toString().equals(outer);
        if (!own || !onlyLoopbackIsUp()) {
            throw new LabException("Spring's embedded broker listens on every address, so this comparison runs only in"
                    + " a Linux network namespace of its own. Start it with: kit/benchmark/run startup");
        }
    }

    private static boolean onlyLoopbackIsUp() throws IOException {
        for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            if (each.isUp() && !each.isLoopback()) {
                return false;
            }
        }
        return true;
    }
}

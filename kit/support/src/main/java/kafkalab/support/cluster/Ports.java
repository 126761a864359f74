package kafkalab.support.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import kafkalab.support.LabException;

/** Ports on the loopback address. */
final class Ports {
    /** Never {@code localhost}, which may resolve to IPv6 on one side and IPv4 on the other. */
    static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    /** A port that is free now. Somebody else may still take it before the broker binds it. */
    static int free() {
        return check(0);
    }

    static int check(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new LabException(
                    "Cannot listen on " + address(port) + ": " + e.getMessage()
                            + ". Stop what is using that port, or choose another.",
                    e);
        }
    }

    static String address(int port) {
        return LOOPBACK + ":" + port;
    }
}

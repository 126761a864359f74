package kafkalab.support.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.support.LabException;

/** Ports on the loopback address. */
public final class Ports {
    /** Never {@code localhost}, which may resolve to IPv6 on one side and IPv4 on the other. */
    public static final String LOOPBACK = "127.0.0.1";

    private static final int TRIES = 100;
    /** The system offers a port again while nobody listens on it: before its broker starts, and while that is down. */
    private static final Set<Integer> handedOut = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port that is free now, and never the same twice. Another process may still take it before the broker does. */
    public static int free() {
        for (int tries = 0; tries < TRIES; tries++) {
            int port = check(0);
            if (handedOut.add(port)) {
                return port;
            }
        }
        throw new LabException("Cannot find a free port on " + LOOPBACK + " that this run has not used.");
    }

    static int check(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(onLoopback(port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new LabException(
                    "Cannot listen on " + address(port) + ": " + e.getMessage()
                            + ". Stop what is using that port, or choose another.",
                    e);
        }
    }

    public static InetSocketAddress onLoopback(int port) throws UnknownHostException {
        return new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], port);
    }

    static String address(int port) {
        return LOOPBACK + ":" + port;
    }
}

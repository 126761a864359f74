package kafkalab.support.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.support.cluster.Ports;

/**
 * A client uses {@code bootstrap.servers} once, and then goes to the addresses that the brokers advertise. So those
 * must become the relay's. Every response that names a broker has its host and then its port as four bytes, so this
 * needs to know no response's layout.
 */
final class AdvertisedPorts {
    static final String HOST = Ports.LOOPBACK;

    private static final byte[] HOST_BYTES = HOST.getBytes(US_ASCII);
    /** What a broker in Docker advertises. It is as long as {@link #HOST}, so no length changes. */
    private static final byte[] LOCALHOST = "localhost".getBytes(US_ASCII);

    private final Map<Integer, Integer> relayPortOfBroker = new ConcurrentHashMap<>();

    static List<Integer> portsOf(String bootstrapServers) {
        return Arrays.stream(bootstrapServers.split(",", -1))
                .map(address -> portOf(address.strip()))
                .toList();
    }

    private static int portOf(String address) {
        if (!address.matches("(127\\.0\\.0\\.1|localhost):\\d{1,5}")) {
            throw new IllegalArgumentException(
                    "A network can be cut only in front of brokers on " + HOST + ", and not of '" + address + "'.");
        }
        return Integer.parseInt(address.substring(HOST.length() + 1));
    }

    void redirect(int brokerPort, int relayPort) {
        relayPortOfBroker.put(brokerPort, relayPort);
    }

    void replaceIn(byte[] response) {
        ByteBuffer numbers = ByteBuffer.wrap(response);
        for (int port = HOST_BYTES.length; port + Integer.BYTES <= response.length; port++) {
            int host = port - HOST_BYTES.length;
            if (isAt(response, host, HOST_BYTES) || isAt(response, host, LOCALHOST)) {
                Integer relayPort = relayPortOfBroker.get(numbers.getInt(port));
                if (relayPort != null) {
                    numbers.put(host, HOST_BYTES).putInt(port, relayPort);
                }
            }
        }
    }

    private static boolean isAt(byte[] response, int start, byte[] host) {
        return response[start] == host[0] && Arrays.equals(response, start, start + host.length, host, 0, host.length);
    }
}

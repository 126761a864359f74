package kafkalab.support.network;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.cluster.Ports;
import kafkalab.support.process.Cleanup;

/** One port in front of one broker. One thread accepts, and each connection has a thread for each direction. */
final class Relay {
    private final int brokerPort;
    private final Gate gate;
    private final AdvertisedPorts advertised;
    private final ServerSocket listener;
    private final Thread acceptor;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Thread> carriers = ConcurrentHashMap.newKeySet();

    Relay(int brokerPort, Gate gate, AdvertisedPorts advertised) {
        this.brokerPort = brokerPort;
        this.gate = gate;
        this.advertised = advertised;
        this.acceptor = daemon(this::accept);
        try {
            listener = new ServerSocket();
            listener.bind(Ports.onLoopback(0));
        } catch (IOException e) {
            throw new LabException("Cannot open a port in front of the broker: " + e.getMessage(), e);
        }
    }

    int port() {
        return listener.getLocalPort();
    }

    void start() {
        acceptor.start();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket broker = new Socket();
                sockets.add(client);
                sockets.add(broker);
                startCarrier(client, broker, () -> connect(client, broker));
            }
        } catch (IOException closed) {
            // This is how close() ends the thread.
        }
    }

    private void connect(Socket client, Socket broker) throws IOException, InterruptedException {
        gate.pass();
        broker.connect(Ports.onLoopback(brokerPort));
        client.setTcpNoDelay(true);
        broker.setTcpNoDelay(true);
        startCarrier(client, broker, () -> carry(broker, client, advertised::replaceIn));
        carry(client, broker, request -> {});
    }

    /** Kafka's requests and responses each start with their length. */
    private void carry(Socket from, Socket to, Consumer<byte[]> edit) throws IOException, InterruptedException {
        DataInputStream in = new DataInputStream(from.getInputStream());
        while (true) {
            int length = in.readInt();
            byte[] frame =
                    ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
            in.readFully(frame, Integer.BYTES, length);
            edit.accept(frame);
            gate.pass();
            to.getOutputStream().write(frame);
        }
    }

    private interface Carrying {
        void run() throws IOException, InterruptedException;
    }

    private void startCarrier(Socket client, Socket broker, Carrying carrying) {
        Thread carrier = daemon(() -> {
            try {
                runUntilOneSideHangsUp(carrying);
            } catch (InterruptedException closing) {
                // The network is being closed, silent or not.
            } finally {
                hangUp(client);
                hangUp(broker);
                carriers.remove(Thread.currentThread());
            }
        });
        carriers.add(carrier);
        carrier.start();
    }

    private void runUntilOneSideHangsUp(Carrying carrying) throws InterruptedException {
        try {
            carrying.run();
        } catch (IOException hungUp) {
            // A silent network does not carry the news of a closed connection either.
            gate.pass();
        }
    }

    void close() {
        Cleanup.despiteInterrupt(() -> {
            closeQuietly(listener);
            Deadline.join(acceptor);
            sockets.forEach(this::hangUp);
            Deadline.until("the connections to a broker to end", () -> {
                carriers.forEach(Thread::interrupt);
                return carriers.isEmpty();
            });
        });
    }

    private void hangUp(Socket socket) {
        closeQuietly(socket);
        sockets.remove(socket);
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException ignored) {
            // Nothing more is wanted of it.
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "lab-network");
        thread.setDaemon(true);
        return thread;
    }
}

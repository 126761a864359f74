package kafkalab.oldvsnew.exactlyonce.sql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A way to the tests' PostgreSQL. Its open connections can go silent: they then carry no byte, and no close either. */
final class SilentRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Set<Socket> silent = ConcurrentHashMap.newKeySet();
    private final TestDatabase database;

    SilentRelay(TestDatabase direct) throws IOException {
        URI server = URI.create(direct.url().substring("jdbc:".length()));
        database =
                new TestDatabase(direct.url().replace(server.getAuthority(), "127.0.0.1:" + listener.getLocalPort()));
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket postgres = new Socket(server.getHost(), server.getPort());
                sockets.addAll(List.of(client, postgres));
                start(() -> carry(client, postgres));
                start(() -> carry(postgres, client));
            }
        });
    }

    TestDatabase database() {
        return database;
    }

    /** As when a firewall forgets them. A new connection works. */
    void silenceOpenConnections() {
        silent.addAll(sockets);
    }

    private void carry(Socket from, Socket to) throws IOException {
        byte[] buffer = new byte[8192];
        for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
            if (!silent.contains(from)) {
                to.getOutputStream().write(buffer, 0, count);
            }
        }
        if (!silent.contains(from)) {
            to.close();
        }
    }

    private interface SocketWork {
        void run() throws IOException;
    }

    private static void start(SocketWork work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // This is how each thread ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}

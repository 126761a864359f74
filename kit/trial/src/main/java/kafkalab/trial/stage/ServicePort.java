package kafkalab.trial.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kafkalab.support.LabException;
import kafkalab.support.cluster.Ports;

/** The service's address for one process. Each has its own, so the lab knows who calls, on whatever path. */
final class ServicePort implements AutoCloseable {
    private static final int MOST_BYTES_READ = 8 << 20;
    /** A consumer may open a connection for every record of a batch at once. */
    private static final int BACKLOG = 512;

    private static final byte[] BODY = "{}".getBytes(UTF_8);

    static {
        // Otherwise each answer's body waits 40 ms for the client to acknowledge its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final ExecutorService readers = Executors.newCachedThreadPool();
    private final HttpServer server;

    ServicePort(Service service, String member) {
        try {
            server = HttpServer.create(Ports.onLoopback(0), BACKLOG);
        } catch (IOException e) {
            throw new LabException("Cannot open a port for the trial's service: " + e.getMessage(), e);
        }
        server.createContext("/", exchange -> service.take(member, textOf(exchange), status -> send(exchange, status)));
        server.setExecutor(readers);
        server.start();
    }

    String url() {
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
    }

    private static String textOf(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readNBytes(MOST_BYTES_READ), UTF_8);
        return exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body + " "
                + exchange.getRequestHeaders().entrySet();
    }

    private static void send(HttpExchange exchange, int status) {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            boolean headOnly = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, headOnly ? -1 : BODY.length);
            if (!headOnly) {
                exchange.getResponseBody().write(BODY);
            }
        } catch (IOException callerHasGone) {
            // It timed out, or was stopped. The service has done its part.
        }
    }

    @Override
    public void close() {
        server.stop(0);
        readers.shutdownNow();
    }
}

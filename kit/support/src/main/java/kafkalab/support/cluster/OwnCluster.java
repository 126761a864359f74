package kafkalab.support.cluster;

import java.nio.file.NoSuchFileException;
import java.security.UnrecoverableKeyException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.BadPaddingException;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A cluster that the user runs. */
final class OwnCluster extends Cluster {
    private static final int LEAST_SECONDS_TO_ANSWER = 6;
    private static final int MOST_SECONDS_TO_ANSWER = 40;

    private final Map<String, Object> connection;

    private OwnCluster(Map<String, Object> connection) {
        this.connection = Map.copyOf(connection);
    }

    /** Connects at once, so that a wrong address or password is one message and not a lesson that hangs. */
    static Cluster connect(String address, Map<String, Object> settings) {
        checkMechanism(settings.get(SaslConfigs.SASL_MECHANISM));
        Map<String, Object> connection = new HashMap<>(settings);
        connection.keySet().removeIf(OwnCluster::belongsToTheLesson);
        connection.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, address);
        OwnCluster cluster = new OwnCluster(connection);
        int seconds = LEAST_SECONDS_TO_ANSWER;
        try {
            long start = System.nanoTime();
            Admin admin = cluster.admin();
            seconds = secondsToAnswer(Duration.ofNanos(System.nanoTime() - start));
            DescribeClusterOptions options = new DescribeClusterOptions().timeoutMs(seconds * 1000);
            Deadline.get(
                    address, Deadline.DEFAULT, admin.describeCluster(options).clusterId());
            return cluster;
        } catch (KafkaException e) {
            cluster.close();
            throw explain(address, seconds, e, new SettingMistakes(settings).likeliest());
        }
    }

    /** A first request is mostly the loading of classes, so a machine that is slow to make a client gets longer. */
    private static int secondsToAnswer(Duration timeToMakeAClient) {
        long seconds = timeToMakeAClient.multipliedBy(5).toSeconds();
        return (int) Math.max(LEAST_SECONDS_TO_ANSWER, Math.min(seconds, MOST_SECONDS_TO_ANSWER));
    }

    /** Kafka's client tries a misspelt mechanism again and again, which looks like a broker that does not answer. */
    private static void checkMechanism(@Nullable Object mechanism) {
        if (mechanism != null && !mechanism.toString().matches("[A-Z0-9_-]+")) {
            throw new LabException("sasl.mechanism is written in capitals with no quotes, as in PLAIN or SCRAM-SHA-512."
                    + " Correct it in the --command-config file.");
        }
    }

    /** A file from work often names a group or a deserializer too. Taking those would join a real group. */
    private static boolean belongsToTheLesson(String name) {
        return name.equals(AdminClientConfig.CLIENT_ID_CONFIG)
                || (ClientConfigFile.isClientSetting(name)
                        && !AdminClientConfig.configNames().contains(name));
    }

    private static LabException explain(String address, int seconds, KafkaException failure, Optional<String> mistake) {
        if (failure instanceof TimeoutException) {
            return new LabException("No Kafka broker answered at " + address + " within " + seconds + " s."
                    + mistake.map("\n"::concat)
                            .orElse(" Check the address, and if the cluster needs SASL or SSL, security.protocol in"
                                    + " --command-config."));
        }
        Throwable cause = LabException.rootCause(failure);
        String advice = mistake.map("\n"::concat).orElse("");
        if (failure instanceof AuthenticationException) {
            // "SSL handshake failed" alone does not say that the broker's certificate is not trusted.
            String why = cause.equals(failure) ? "" : " (" + cause.getMessage() + ")";
            return new LabException("Cannot log in to " + address + ": " + failure.getMessage() + why
                    + ". Check the settings in the --command-config file." + advice);
        }
        if (comesFromJaasParser(cause)) {
            // That parser quotes the text that it stumbled on, which may be the password.
            return new LabException("sasl.jaas.config is missing or cannot be parsed. Its form is:"
                    + " LOGIN_MODULE required username=\"NAME\" password=\"SECRET\";" + advice);
        }
        return new LabException("Cannot connect to " + address + ": " + inWords(failure, cause) + advice, failure);
    }

    private static String inWords(Throwable failure, Throwable cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no file " + cause.getMessage() + ". Check the paths in the --command-config file.";
        }
        if (cause instanceof UnrecoverableKeyException || cause instanceof BadPaddingException) {
            return "ssl.truststore.password or ssl.keystore.password is wrong, or else ssl.key.password.";
        }
        // Kafka names the file here, and calls both kinds of store a keystore.
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(each -> String.valueOf(each.getMessage()))
                .filter(message -> message.matches("Failed to load (PEM )?SSL keystore .*"))
                .findFirst()
                .map(message -> message + ". Check ssl.truststore.location and ssl.keystore.location, and their types.")
                .orElse(String.valueOf(cause.getMessage()));
    }

    private static boolean comesFromJaasParser(Throwable cause) {
        StackTraceElement[] frames = cause.getStackTrace();
        return frames.length > 0 && frames[0].getClassName().contains(".security.Jaas");
    }

    @Override
    public Kind kind() {
        return Kind.OWN;
    }

    @Override
    public Map<String, Object> connection() {
        return connection;
    }
}

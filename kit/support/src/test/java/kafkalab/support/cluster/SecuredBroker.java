package kafkalab.support.cluster;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.RunFolder;

/** Stands for a cluster at work: SASL/PLAIN over TLS, with a certificate that is made for the test. */
final class SecuredBroker implements AutoCloseable {
    static final String PASSWORD = "right-s3cret";
    static final String STORE_PASSWORD = "store-s3cret";

    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    private final Path folder = RunFolder.newFolder("secured");
    private final Path store = folder.resolve("broker.p12");
    private final EmbeddedCluster cluster;

    SecuredBroker() {
        String request = "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD;
        try (ChildJvm keytool = ChildJvm.of("sun.security.tools.keytool.Main")
                .start((request.replace(' ', '\n') + "\n-keystore\n" + store).split("\n", -1))) {
            assertThat(keytool.awaitExit()).as("%s", keytool.lines()).isZero();
        }
        cluster = EmbeddedCluster.start(Map.ofEntries(
                entry("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT"),
                entry("sasl.enabled.mechanisms", "PLAIN"),
                entry("sasl.mechanism.inter.broker.protocol", "PLAIN"),
                entry(
                        "listener.name.client.plain.sasl.jaas.config",
                        jaas(PASSWORD).replace(";", " user_ann=\"" + PASSWORD + "\";")),
                entry("ssl.keystore.location", store.toString()),
                entry("ssl.keystore.password", STORE_PASSWORD),
                entry("ssl.truststore.location", store.toString()),
                entry("ssl.truststore.password", STORE_PASSWORD)));
    }

    static String jaas(String password) {
        return LOGIN + " username=\"ann\" password=\"" + password + "\";";
    }

    Path certificateAsPem() throws IOException, GeneralSecurityException {
        byte[] certificate = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray())
                .getCertificate("mykey")
                .getEncoded();
        return Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
    }

    String address() {
        return cluster.address();
    }

    /** A file for {@code --command-config} that works, but for these changes. An empty value leaves a setting out. */
    Path commandConfig(Map<String, String> changes) throws IOException {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                jaas(PASSWORD),
                "ssl.truststore.location",
                store,
                "ssl.truststore.password",
                STORE_PASSWORD));
        settings.putAll(changes);
        settings.values().removeIf(""::equals);
        return store(settings, Files.createTempFile(folder, "client", ".properties"));
    }

    static Path store(Map<String, Object> settings, Path file) throws IOException {
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.setProperty(name, value.toString()));
        try (Writer writer = Files.newBufferedWriter(file)) {
            properties.store(writer, null);
        }
        return file;
    }

    @Override
    public void close() {
        cluster.close();
    }
}

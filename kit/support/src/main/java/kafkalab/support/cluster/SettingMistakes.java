package kafkalab.support.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Mistakes in a {@code --command-config} file that Kafka reports as something else, or as silence. They are looked for
 * only once a connection has failed, since a file with leftovers may well work. No advice quotes a secret.
 */
record SettingMistakes(Map<String, Object> settings) {
    private static final String JAAS = "sasl.jaas.config";
    private static final int BYTES_TO_FIND_PEM = 1 << 16;

    /** What librdkafka's clients call a setting, and what Java's does. Hosted services hand out both kinds of file. */
    private static final Map<String, String> JAVA_NAMES = Map.of(
            "sasl.mechanisms", "sasl.mechanism",
            "sasl.username", JAAS,
            "sasl.password", JAAS,
            "ssl.ca.location", "ssl.truststore.location",
            "ssl.ca.pem", "ssl.truststore.certificates",
            "ssl.certificate.location", "ssl.keystore.location",
            "ssl.key.location", "ssl.keystore.location");

    private static final Map<String, String> LOGIN_MODULES = Map.of(
            "SCRAM-SHA-256", "org.apache.kafka.common.security.scram.ScramLoginModule",
            "SCRAM-SHA-512", "org.apache.kafka.common.security.scram.ScramLoginModule",
            "OAUTHBEARER", "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule",
            "GSSAPI", "com.sun.security.auth.module.Krb5LoginModule");

    /** A sentence or two that name the setting to change. */
    Optional<String> likeliest() {
        return nameOfAnotherClient()
                .or(this::misspeltName)
                .or(this::loginThatIsNotUsed)
                .or(this::moduleOfAnotherMechanism)
                .or(() -> pemWithoutItsType("ssl.truststore"))
                .or(() -> pemWithoutItsType("ssl.keystore"));
    }

    private Optional<String> nameOfAnotherClient() {
        return JAVA_NAMES.entrySet().stream()
                .filter(names -> settings.containsKey(names.getKey()) && !settings.containsKey(names.getValue()))
                .min(Map.Entry.comparingByKey())
                .map(names -> "Java's client has no setting " + names.getKey() + ", which is librdkafka's. Use "
                        + names.getValue() + ".");
    }

    private Optional<String> misspeltName() {
        return settings.keySet().stream()
                .filter(name -> name.matches("(?i)(security|sasl|ssl)[._-][a-z._-]+"))
                .filter(name -> !ClientConfigFile.isClientSetting(name) && !JAVA_NAMES.containsKey(name))
                .sorted()
                .findFirst()
                .map(name -> "Java's client has no setting " + name + ", and ignored it.");
    }

    private Optional<String> loginThatIsNotUsed() {
        boolean isSet = settings.containsKey("security.protocol");
        String protocol = isSet ? value("security.protocol") : "PLAINTEXT by default";
        if (settings.containsKey(JAAS) && protocol.matches("(?i)SSL|PLAINTEXT.*")) {
            return Optional.of("security.protocol is " + protocol + ", so the login in " + JAAS
                    + " was not used. Set it to SASL_SSL, or to SASL_PLAINTEXT for a cluster with no TLS.");
        }
        if (!isSet && settings.keySet().stream().anyMatch(name -> name.startsWith("ssl."))) {
            return Optional.of(
                    "security.protocol is " + protocol + ", so the ssl settings were not used. Set it to SSL.");
        }
        return Optional.empty();
    }

    private Optional<String> moduleOfAnotherMechanism() {
        boolean isSet = settings.containsKey("sasl.mechanism");
        String mechanism = isSet ? value("sasl.mechanism") : "GSSAPI";
        String needed = LOGIN_MODULES.get(mechanism);
        return Stream.of("PlainLoginModule", "ScramLoginModule", "OAuthBearerLoginModule")
                .filter(module -> value(JAAS).contains(module) && needed != null && !needed.endsWith(module))
                .findFirst()
                .map(module -> "sasl.mechanism is " + mechanism + (isSet ? "" : " by default") + ", but " + JAAS
                        + " names " + module + ". Change the mechanism, or the module to " + needed + ".");
    }

    private Optional<String> pemWithoutItsType(String store) {
        if (value(store + ".type").equals("PEM") || !isPem(value(store + ".location"))) {
            return Optional.empty();
        }
        return Optional.of(
                store + ".location is a PEM file. Set " + store + ".type=PEM, and no " + store + ".password.");
    }

    private static boolean isPem(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readNBytes(BYTES_TO_FIND_PEM), ISO_8859_1).contains("-----BEGIN ");
        } catch (IOException unreadable) {
            return false; // Kafka's own error says why.
        }
    }

    private String value(String name) {
        return settings.getOrDefault(name, "").toString();
    }
}

package kafkalab.support.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.support.LabException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ClientConfigFileTest {
    private static final String FILE = """
            security.protocol=SASL_SSL
            # From the wiki
            sasl.jaas.config=PlainLoginModule required \\
                username="zoë" password="s3cret#=:";
            """;
    private static final Map<String, Object> SETTINGS = Map.of(
            "security.protocol",
            "SASL_SSL",
            "sasl.jaas.config",
            "PlainLoginModule required username=\"zoë\" password=\"s3cret#=:\";");

    @TempDir
    Path folder;

    static Stream<Arguments> waysToSave() {
        return Stream.of(
                arguments("as it is", FILE),
                arguments("Windows line ends", FILE.replace("\n", "\r\n")),
                arguments("old Mac line ends", FILE.replace("\n", "\r")),
                arguments("no last line end", FILE.strip()),
                arguments("a byte-order mark", "\uFEFF" + FILE),
                arguments("spaces at line ends", FILE.replace("\n", " \t\n")),
                arguments("indented", FILE.indent(4)),
                arguments("no-break spaces from a web page", FILE.replace(" ", "\u00a0")),
                arguments("spaces round the sign", FILE.replace("protocol=", "protocol = ")),
                arguments("a colon for the sign", FILE.replace("protocol=", "protocol: ")),
                arguments("an escaped accent", FILE.replace("ë", "\\u00eb")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("waysToSave")
    void howTheFileWasSavedChangesNothing(String how, String text) throws IOException {
        assertThat(ClientConfigFile.load(save(text.getBytes(UTF_8)))).isEqualTo(SETTINGS);
    }

    static Stream<Arguments> unreadable() {
        return Stream.of(
                arguments(FILE.getBytes(ISO_8859_1), "not UTF-8"),
                arguments(("\uFEFF" + FILE).getBytes(UTF_16LE), "not UTF-8"),
                arguments(FILE.replace('ë', 'e').getBytes(UTF_16LE), "not UTF-8"),
                arguments((FILE + "ssl.truststore.location=C:\\users\\ca.jks").getBytes(UTF_8), "Write paths with /"),
                arguments(
                        (FILE + "ssl.truststore.location=C:\\certs\\trust.jks").getBytes(UTF_8), "Write paths with /"),
                arguments("{\"password\": \"s3cret\"}".getBytes(UTF_8), "no Kafka client setting"),
                arguments("kafka:\n  password: s3cret".getBytes(UTF_8), "no Kafka client setting"),
                arguments(new byte[ClientConfigFile.MAX_BYTES + 1], "over 1 MiB"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("unreadable")
    void whatCannotBeReadIsRefusedWithoutQuotingIt(byte[] content, String reason) throws IOException {
        assertRefused(save(content), reason);
    }

    @Test
    void aMissingFileAndAFolderAreRefused() {
        assertRefused(folder.resolve("missing.properties"), "there is no such file");
        assertRefused(folder, "it is a folder");
    }

    @Test
    void aFileWithOnlyCommentsHoldsNoSettings() throws IOException {
        assertThat(ClientConfigFile.load(save("# Nothing is needed.\n".getBytes(UTF_8))))
                .isEmpty();
    }

    @Test
    void whatJavaHasEscapedComesBack() throws IOException {
        Map<String, Object> settings =
                Map.of("ssl.keystore.key", "line one\nline #2 = é", "ssl.truststore.location", "C:\\users\\ca.jks");

        assertThat(ClientConfigFile.load(SecuredBroker.store(settings, folder.resolve("stored"))))
                .isEqualTo(settings);
    }

    private static void assertRefused(Path file, String reason) {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> ClientConfigFile.load(file))
                .withMessageContainingAll(file.toString(), reason)
                .withMessageNotContaining("s3cret");
    }

    private Path save(byte[] content) throws IOException {
        return Files.write(folder.resolve("client.properties"), content);
    }
}

package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Database UNUSED = () -> {
        throw new SQLException("The settings are checked before the database is used.");
    };

    private final Map<String, Object> config = new HashMap<>(Map.of("group.id", "ledger"));

    @Test
    void theDefaultsLoseNothing() {
        var settings = SqlConsumer.builder(config, UNUSED).settings();

        assertThat(settings.start()).isEqualTo(SqlConsumerSettings.Start.EARLIEST);
        assertThat(settings.transactionTimeout()).hasMinutes(5);
        assertThat(settings.forKafka())
                .containsEntry("enable.auto.commit", false)
                .containsEntry("auto.offset.reset", "none")
                .containsEntry("allow.auto.create.topics", false)
                .containsEntry("isolation.level", "read_committed");
    }

    @ParameterizedTest
    @CsvSource({
        "group.id, ' ', group.id",
        "group.id, , group.id",
        "enable.auto.commit, true, enable.auto.commit",
        "auto.offset.reset, by_duration:PT1H, auto.offset.reset",
        "key.deserializer, , key.deserializer",
        "retry.backoff.ms, soon, retry.backoff.ms",
        "isolation.level, read_uncommitted, spring.kafka.consumer.isolation-level"
    })
    void aBadSettingIsRefusedByName(String name, String value, String named) {
        config.put(name, value);

        assertThatThrownBy(() -> new SqlConsumer<>(config, UNUSED, new PaymentHandler()))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(named);
    }

    @Test
    void choicesThatMakeNoSenseAreRefused() {
        SqlConsumerBuilder builder = SqlConsumer.builder(config, UNUSED).resumeFromKafkaOffsets();

        assertThatThrownBy(builder::ignoreKafkaOffsets).hasMessageContaining("not both");
        assertThatThrownBy(() -> builder.transactionTimeout(Duration.ZERO)).hasMessageContaining("transactionTimeout");
    }

    @Test
    void aClientOlderThanTheLeastIsRefused() {
        List.of("4.1.0", "4.10.2", "5.0.0", "8.1.0-ccs", "unknown").forEach(ClientVersion::requireSupported);

        for (String old : List.of("3.9.1", "4.0.1")) {
            assertThatThrownBy(() -> ClientVersion.requireSupported(old)).hasMessageContainingAll("4.1 or newer", old);
        }
    }
}

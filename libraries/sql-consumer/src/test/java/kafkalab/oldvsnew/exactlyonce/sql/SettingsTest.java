package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void theDefaultsLoseNothing() {
        var settings = SqlConsumerSettings.of(Map.of("group.id", "ledger"));

        assertThat(settings.start()).isEqualTo(SqlConsumerSettings.Start.EARLIEST);
        assertThat(settings.forKafka())
                .containsEntry("enable.auto.commit", false)
                .containsEntry("auto.offset.reset", "none")
                .containsEntry("isolation.level", "read_committed");
    }

    @ParameterizedTest
    @CsvSource({
        "group.id, ' '",
        "enable.auto.commit, true",
        "auto.offset.reset, by_duration:PT1H",
        "retry.backoff.ms, soon"
    })
    void aBadSettingIsRefusedByName(String name, String value) {
        Map<String, Object> config = new HashMap<>(Map.of("group.id", "ledger"));
        config.put(name, value);

        assertThatThrownBy(() -> SqlConsumerSettings.of(config))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(name);
    }
}

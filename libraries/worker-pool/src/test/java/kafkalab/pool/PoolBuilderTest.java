package kafkalab.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.pool.internal.clients.ClientConfigs;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PoolBuilderTest {
    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake("topics(...)", pool -> pool.start(record -> {})),
                mistake("its own argument", pool -> pool.topics("orders,refunds")),
                mistake("workers is 0", pool -> pool.workers(0)),
                mistake("maxBufferedRecords is -1", pool -> pool.maxBufferedRecords(-1)),
                mistake("maxBufferedBytes is 0", pool -> pool.maxBufferedBytes(0)),
                mistake("maxWindow is 0", pool -> pool.maxWindow(0)),
                mistake("maxAttempts is 0", pool -> pool.maxAttempts(0)),
                mistake("shorter one first", pool -> pool.retryBackoff(Duration.ofSeconds(2), Duration.ofSeconds(1))),
                mistake("commitInterval", pool -> pool.commitInterval(Duration.ofMillis(-1))),
                mistake("commitInterval", pool -> pool.commitInterval(Duration.ofSeconds(Long.MAX_VALUE))),
                mistake("raise max.poll.interval.ms", pool -> pool.drainTimeout(Duration.ofMinutes(5))),
                mistake("transactional.id", pool -> pool.deadLetterTopic("dead", Map.of("transactional.id", "t"))),
                mistake("acks=0", pool -> pool.deadLetterTopic("dead", Map.of("acks", 0))),
                mistake(
                        "its own dead letters",
                        pool -> pool.topics("a").deadLetterTopic("a").start(record -> {})));
    }

    private static Arguments mistake(String advice, Consumer<PoolBuilder<String, String>> mistake) {
        return arguments(advice, mistake);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aBadSettingIsRefusedWithAdvice(String advice, Consumer<PoolBuilder<String, String>> mistake) {
        assertThatThrownBy(() -> mistake.accept(builder(Map.of("group.id", "g"))))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void autoCommitIsRefusedHoweverItIsSpelled() {
        for (Object yes : new Object[] {true, "true", " TRUE "}) {
            assertThatThrownBy(() -> builder(Map.of("group.id", "g", "enable.auto.commit", yes)))
                    .hasMessageContaining("Remove enable.auto.commit=true");
        }
    }

    @Test
    void manyPartitionsShareWhatTheConsumerMayHoldUnlessTheUserHasChosen() {
        ClientConfigs configs = new ClientConfigs(Map.of("group.id", "g"));
        ClientConfigs chosen = new ClientConfigs(Map.of("group.id", "g", "max.partition.fetch.bytes", 1 << 20));

        assertThat(configs.partitionFetchBytes(16 << 20, 16)).isEmpty();
        assertThat(configs.partitionFetchBytes(16 << 20, 64)).hasValue(256 << 10);
        assertThat(configs.partitionFetchBytes(16 << 20, 5000)).hasValue(64 << 10);
        assertThat(chosen.partitionFetchBytes(16 << 20, 64)).isEmpty();
        assertThat(configs.maxPollRecords(15_000, 8)).isEqualTo(1000);
        assertThat(configs.maxPollRecords(15_000, 9)).isEqualTo(500);
    }

    @Test
    void aGroupIsRequired() {
        assertThatThrownBy(() -> builder(Map.of())).hasMessageContaining("Set group.id");
        assertThatThrownBy(() -> builder(Map.of("group.id", " "))).hasMessageContaining("Set group.id");
    }

    @Test
    void defaultsLoseNothingAndTheUsersChoiceWins() {
        assertThat(new ClientConfigs(Map.of("group.id", "g")).forConsumer(100, 1000, false))
                .containsEntry("enable.auto.commit", false)
                .containsEntry("auto.offset.reset", "earliest")
                .containsEntry("isolation.level", "read_committed")
                .containsEntry("fetch.max.wait.ms", 100)
                .containsEntry("receive.buffer.bytes", -1)
                .containsEntry("max.poll.records", 100);
        assertThat(new ClientConfigs(Map.of("group.id", "g", "auto.offset.reset", "none"))
                        .forConsumer(100, 1000, false))
                .containsEntry("auto.offset.reset", "none");
    }

    @Test
    void abortedRecordsAreReadOnlyIfTheCodeAsksForThem(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("kafka.properties"), "level=read_uncommitted");
        for (String level : List.of("read_uncommitted", "${file:" + file + ":level}")) {
            ClientConfigs configs = new ClientConfigs(Map.of(
                    "group.id", "g",
                    "isolation.level", level,
                    "config.providers", "file",
                    "config.providers.file.class", "org.apache.kafka.common.config.provider.FileConfigProvider"));

            assertThatThrownBy(() -> configs.forConsumer(100, 1000, false))
                    .hasMessageContainingAll("spring.kafka.consumer.isolation-level", "readUncommitted()");
            assertThat(configs.forConsumer(100, 1000, true)).containsEntry("isolation.level", "read_uncommitted");
        }
    }

    @Test
    void theDeadLetterProducerGetsCredentialsButNoConsumerSettings() {
        Map<String, String> config = Map.of("group.id", "g", "sasl.mechanism", "PLAIN", "interceptor.classes", "Mine");

        assertThat(new ClientConfigs(config).forDeadLetters(Map.of("compression.type", "lz4")))
                .containsEntry("sasl.mechanism", "PLAIN")
                .containsEntry("acks", "all")
                .containsEntry("compression.type", "lz4")
                .doesNotContainKeys("group.id", "interceptor.classes");
    }

    private static PoolBuilder<String, String> builder(Map<String, ?> config) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer());
    }
}

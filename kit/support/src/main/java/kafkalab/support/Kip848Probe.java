package kafkalab.support;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * Finds out whether a cluster takes {@code group.protocol=consumer}, by joining a group. Its version would not tell: a
 * new cluster may have the protocol turned off, by a feature level or by a setting that a client may not read.
 */
final class Kip848Probe {
    private Kip848Probe() {}

    static boolean joins(Lab lab) {
        Map<String, Object> config = lab.consumerSettings()
                .with(GroupMode.KIP_848.settings())
                .group(lab.group("probe"))
                .toMap();
        var consumer = new KafkaConsumer<String, String>(config);
        try {
            consumer.subscribe(List.of(lab.topics().name("probe"))); // A group forms whether or not its topic exists.
            Polling.until(
                    "the cluster to accept or refuse group.protocol=consumer",
                    () -> consumer.groupMetadata().generationId() > 0,
                    () -> consumer.poll(Polling.TIMEOUT));
            return true;
        } catch (UnsupportedVersionException refused) {
            return false;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
        }
    }
}

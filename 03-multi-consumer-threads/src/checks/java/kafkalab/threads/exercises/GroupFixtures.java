package kafkalab.threads.exercises;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** The groups and threads that this lesson's checks set up. */
final class GroupFixtures {
    private GroupFixtures() {}

    static Map<String, Object> config(Lab lab, String group, Map<String, ?> extra) {
        Map<String, Object> config =
                lab.consumerSettings().with(extra).group(group).toMap();
        if (!"consumer".equalsIgnoreCase(String.valueOf(extra.get(ConsumerConfig.GROUP_PROTOCOL_CONFIG)))) {
            config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100);
        }
        return config;
    }

    /** Forms a real group on topics of these sizes, and returns how many partitions each member got, most first. */
    static List<Integer> shares(Lab lab, List<Integer> topicSizes, int members, Map<String, ?> settings) {
        List<String> topics =
                topicSizes.stream().map(size -> lab.topic("shares", size)).toList();
        int partitions = topicSizes.stream().mapToInt(Integer::intValue).sum();
        String group = lab.group("shares");
        List<Consumer<String, String>> consumers = new ArrayList<>();
        try {
            while (consumers.size() < members) {
                consumers.add(new KafkaConsumer<>(config(lab, group, settings)));
            }
            consumers.forEach(consumer -> consumer.subscribe(topics));
            Deadline.until(members + " members to share " + partitions + " partitions", () -> {
                consumers.forEach(consumer -> consumer.poll(Duration.ofMillis(1)));
                return lab.groups().isSettled(group, members, partitions);
            });
            return lab.groups().describe(group).members().stream()
                    .map(member -> member.assignment().topicPartitions().size())
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } finally {
            consumers.forEach(Consumer::close);
        }
    }

    /** Makes a call as a shutdown hook or a web server would, and waits for it. */
    static <T> T onAnotherThread(String what, Supplier<T> call) {
        return Deadline.get(what, CompletableFuture.supplyAsync(call, task -> new Thread(task, "caller").start()));
    }
}

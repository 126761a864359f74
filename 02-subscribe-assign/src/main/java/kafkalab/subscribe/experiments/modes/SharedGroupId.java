package kafkalab.subscribe.experiments.modes;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import kafkalab.subscribe.experiments.TriedCall;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** A script that uses assign borrows the group id of a service that uses subscribe. Do not copy the script. */
public record SharedGroupId(GroupMode mode) implements Experiment<SharedGroupId.Result> {
    @Override
    public String name() {
        return "shared-group-id";
    }

    @Override
    public String question() {
        return "A debugging script uses assign with your service's group id. What can it break?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        String group = lab.group("service");
        lab.send(SampleData.roundRobin(topic, 1, 5));
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2)
                .toMap();

        try (var service = new KafkaConsumer<String, String>(config);
                var script = new KafkaConsumer<String, String>(config);
                var restarted = new KafkaConsumer<String, String>(config)) {
            service.subscribe(List.of(topic));
            List<Long> serviceRead = Polling.offsets(Polling.nextBatch(() -> service.poll(TIMEOUT)));
            service.commitSync();

            script.assign(List.of(new TopicPartition(topic, 0)));
            List<Long> scriptRead = Polling.offsets(Polling.toEnd(script, () -> script.poll(TIMEOUT)));
            TriedCall whileUp = TriedCall.of(CommitFailedException.class, script::commitSync);

            service.close();
            lab.groups().awaitEmpty(group);
            TriedCall whileDown = TriedCall.of(CommitFailedException.class, script::commitSync);

            restarted.subscribe(List.of(topic));
            return new Result(
                    serviceRead,
                    scriptRead,
                    whileUp,
                    whileDown,
                    Polling.offsets(Polling.toEnd(restarted, () -> restarted.poll(TIMEOUT))));
        }
    }

    /** The offsets that each read, and how Kafka took the script's commit while the service was up and down. */
    public record Result(
            List<Long> serviceRead,
            List<Long> scriptRead,
            TriedCall whileUp,
            TriedCall whileDown,
            List<Long> afterRestart)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("1. The service reads offsets %s and commits.", Ranges.of(serviceRead));
            out.line("2. The script reads offsets %s. Its commit is %s.", Ranges.of(scriptRead), whileUp.inAWord());
            out.line("3. The service stops for a deployment. The script's next commit is %s.", whileDown.inAWord());
            out.line("4. The service starts again, and reads %d records.", afterRestart.size());
            out.answer(
                    "Offsets that the service will never see: %s.",
                    Ranges.of(scriptRead.stream()
                            .filter(offset -> !afterRestart.contains(offset))
                            .toList()));
        }
    }
}

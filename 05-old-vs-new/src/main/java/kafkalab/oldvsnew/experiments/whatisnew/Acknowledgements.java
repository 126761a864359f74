package kafkalab.oldvsnew.experiments.whatisnew;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A share consumer settles each record by itself: it accepts, releases or rejects it. */
public record Acknowledgements() implements Experiment<Acknowledgements.Result> {
    private static final List<String> JOBS = List.of("always fails", "malformed", "fails once", "fine");

    @Override
    public String name() {
        return "share-acknowledge";
    }

    @Override
    public String question() {
        return "A share consumer accepts, releases or rejects each record. How often does each come, if one is"
                + " released every time?";
    }

    @Override
    public Result run(Lab lab) {
        String group = lab.group("jobs");
        Map<String, Object> config = ShareSettings.forGroup(lab, group).toMap();
        String topic = lab.topic("jobs", 1);
        lab.send(JOBS.stream()
                .map(job -> new ProducerRecord<String, String>(topic, job))
                .toList());

        Map<String, List<AcknowledgeType>> answers = new LinkedHashMap<>();
        try (var consumer = new KafkaShareConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            Deadline.until("the broker to have nothing left to deliver", () -> {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(20))) {
                    AcknowledgeType answer = attempt(record);
                    consumer.acknowledge(record, answer);
                    answers.computeIfAbsent(record.value(), job -> new ArrayList<>())
                            .add(answer);
                }
                // A failed acknowledgement is in the result. It is not thrown.
                consumer.commitSync().values().stream()
                        .flatMap(Optional::stream)
                        .forEach(failure -> {
                            throw failure;
                        });
                return answers.size() == JOBS.size() && hasNoLag(lab, group);
            });
        }
        return new Result(answers);
    }

    private static AcknowledgeType attempt(ConsumerRecord<String, String> record) {
        boolean firstTime = record.deliveryCount().orElseThrow() == 1;
        return switch (record.value()) {
            case "always fails" -> AcknowledgeType.RELEASE;
            case "malformed" -> AcknowledgeType.REJECT;
            case "fails once" -> firstTime ? AcknowledgeType.RELEASE : AcknowledgeType.ACCEPT;
            default -> AcknowledgeType.ACCEPT;
        };
    }

    /** Whether the broker counts every record as settled. A 4.4 broker takes about 2 s over its first such answer. */
    public static boolean hasNoLag(Lab lab, String group) {
        var request = lab.admin().listShareGroupOffsets(Map.of(group, new ListShareGroupOffsetsSpec()));
        List<Long> lags = Deadline.get("the lag of " + group, request.partitionsToOffsetInfo(group)).values().stream()
                .flatMap(info -> Optional.ofNullable(info).flatMap(SharePartitionOffsetInfo::lag).stream())
                .toList();
        return !lags.isEmpty() && lags.stream().allMatch(lag -> lag == 0);
    }

    /** For each record, how the consumer answered each delivery. */
    public record Result(Map<String, List<AcknowledgeType>> answers) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("record", "deliveries", "answers");
            answers.forEach((job, given) -> table.row(job, given.size(), given));
            out.table(table);
            out.answer(
                    "The rejected record came %d time. The one that was always released came %d times, and then the"
                            + " broker dropped it.",
                    deliveries("malformed"), deliveries("always fails"));
        }

        private int deliveries(String job) {
            return answers.getOrDefault(job, List.of()).size();
        }
    }
}

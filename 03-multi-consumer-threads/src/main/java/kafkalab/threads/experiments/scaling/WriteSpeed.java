package kafkalab.threads.experiments.scaling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Meter.Speed;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Times one producer on topics of one and of ten partitions. */
public final class WriteSpeed implements Experiment<WriteSpeed.Result> {
    private static final int RECORDS = 50_000;
    private static final int ROUNDS = 3;

    @Override
    public String name() {
        return "write-speed";
    }

    @Override
    public String question() {
        return "Does a producer write ten times as fast to ten partitions as to one?";
    }

    @Override
    public Result run(Lab lab) {
        String narrow = lab.topic("narrow", 1);
        String wide = lab.topic("wide", 10);
        List<Speed> toOne = new ArrayList<>();
        List<Speed> toTen = new ArrayList<>();
        try (var producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            // In turns, so that neither is the only one to meet a cold JVM.
            for (int round = 0; round < ROUNDS; round++) {
                toOne.add(write(producer, narrow));
                toTen.add(write(producer, wide));
            }
        }
        Comparator<Speed> bySpeed = Comparator.comparingDouble(Speed::perSecond);
        return new Result(
                Collections.max(toOne, bySpeed),
                Collections.max(toTen, bySpeed),
                lab.topics().endOffsets(wide, 10).values());
    }

    private static Speed write(KafkaProducer<String, String> producer, String topic) {
        List<ProducerRecord<String, String>> records = SampleData.keyed(topic, 1_000, RECORDS);
        long start = System.nanoTime();
        List<Future<RecordMetadata>> sends =
                records.stream().map(producer::send).toList();
        sends.forEach(send -> Deadline.get("the broker to take a record", send));
        return new Speed(sends.size(), System.nanoTime() - start, 1, 1);
    }

    /** The best round for each topic, and how many records each of the ten partitions holds. */
    public record Result(Speed toOne, Speed toTen, Collection<Long> stored) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.bars(
                    new TreeMap<>(Map.of("1 partition", toOne.perSecond(), "10 partitions", toTen.perSecond())),
                    "records/s");
            out.answer("%.1f times as fast, on this cluster.", toTen.perSecond() / toOne.perSecond());
        }
    }
}

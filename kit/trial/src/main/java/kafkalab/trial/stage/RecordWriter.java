package kafkalab.trial.stage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.trial.stage.TrialRecord.Nature;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes the trial's records. They are drafted first, so that the service can be told what to hold. For one thread. */
public final class RecordWriter {
    private final Lab lab;
    private final Candidate candidate;
    private final Ledger ledger;
    private int nextId = Ledger.FIRST_ID;

    RecordWriter(Lab lab, Candidate candidate, Ledger ledger) {
        this.lab = lab;
        this.candidate = candidate;
        this.ledger = ledger;
    }

    /** The partition's next records, as a list to change. No two share a key, so their order is free. */
    public List<TrialRecord> draft(int partition, int count) {
        TopicPartition where = new TopicPartition(candidate.topic(), partition);
        long end = endOf(where);
        List<TrialRecord> records = new ArrayList<>();
        for (int n = 0; n < count; n++, nextId++) {
            records.add(new TrialRecord(nextId, where, end + n, "customer-" + (nextId - Ledger.FIRST_ID), Nature.GOOD));
        }
        return records;
    }

    public void write(List<TrialRecord> records) {
        KafkaProducer<String, String> producer = producer(Map.of());
        try {
            send(producer, records);
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /** Writes one partition's records in a transaction, and aborts it. */
    public void writeAndAbort(List<TrialRecord> records) {
        KafkaProducer<String, String> producer = producer(Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "lab-trial"));
        try {
            producer.initTransactions();
            producer.beginTransaction();
            send(
                    producer,
                    records.stream()
                            .map(record -> record.thatIs(Nature.ABORTED))
                            .toList());
            producer.abortTransaction();
        } finally {
            producer.close(Duration.ZERO);
        }
        TrialRecord last = records.get(records.size() - 1);
        Deadline.until("the abort marker to be written", () -> endOf(last.partition()) > last.offset() + 1);
    }

    private void send(KafkaProducer<String, String> producer, List<TrialRecord> records) {
        records.forEach(ledger::written);
        List<Future<RecordMetadata>> sends = records.stream()
                .map(record -> producer.send(new ProducerRecord<>(
                        candidate.topic(), record.partition().partition(), record.key(), valueOf(record))))
                .toList();
        producer.flush();
        for (int i = 0; i < records.size(); i++) {
            if (Deadline.get("the broker to take a record", sends.get(i)).offset()
                    != records.get(i).offset()) {
                throw new LabException("Something else writes to " + candidate.topic()
                        + ". The trial cannot judge a consumer that writes to the topic that it reads.");
            }
        }
    }

    private String valueOf(TrialRecord record) {
        return record.nature() == Nature.UNDECODABLE
                ? "{not JSON " + record.id()
                : candidate.sample().replace(Candidate.ID, Integer.toString(record.id()));
    }

    private long endOf(TopicPartition partition) {
        return lab.topics()
                .endOffsets(partition.topic(), partition.partition() + 1)
                .getOrDefault(partition, 0L);
    }

    /** Nothing is sent before the flush, so a consumer gets a partition's records in one fetch, on any machine. */
    private KafkaProducer<String, String> producer(Map<String, Object> settings) {
        Map<String, Object> config = lab.connection();
        config.putAll(settings);
        config.put(ProducerConfig.LINGER_MS_CONFIG, 30_000);
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 512 * 1024);
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }
}

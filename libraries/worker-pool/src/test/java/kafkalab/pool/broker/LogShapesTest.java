package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** The pool on a real broker, with logs that are not a tidy run of small records. */
@LabTest
class LogShapesTest {
    @EachGroupMode
    void commitsPassTransactionMarkersAndAbortedRecords(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "transactions", 1);
        Map<String, Object> config = lab.connection();
        config.putAll(Map.of("transactional.id", rig.group(), "retry.backoff.ms", 10));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            for (int n = 0; n < 4; n++) {
                producer.beginTransaction();
                Deadline.get("a send", producer.send(new ProducerRecord<>(rig.topic(), "key", "order-" + n)));
                if (n % 2 == 0) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        try (var pool = rig.pool("A").start(rig.recorded("A", record -> {}))) {
            rig.awaitCommit("A", 8);
        }
        assertThat(rig.offsets("A", Event.Kind.FINISHED)).containsExactly(0L, 4L);
    }

    @EachGroupMode
    void recordsDeletedPastTheCommitCauseNoHang(GroupMode mode, Lab lab) {
        lab.requireLogDeletion();
        Rig rig = withCommit(lab, mode, new OffsetAndMetadata(7, "pool1:7:0:Ags")); // 8 to 59 are finished.
        var deletion = Map.of(rig.firstPartition(), RecordsToDelete.beforeOffset(30));
        Deadline.get("the deletion", lab.admin().deleteRecords(deletion).all());

        try (var pool = rig.pool("A").start(rig.recorded("A", record -> {}))) {
            rig.awaitAllCommitted();
        }
        assertThat(rig.offsets("A", Event.Kind.FINISHED)).containsExactly(60L, 61L);
    }

    @EachGroupMode
    void aCommitBeyondTheEndOfTheLogStartsAgainFromTheBeginning(GroupMode mode, Lab lab) {
        Rig rig = withCommit(lab, mode, new OffsetAndMetadata(1000, "pool1:1000:0:Ags"));

        try (var pool = rig.pool("A").start(rig.recorded("A", record -> {}))) {
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check()).isEqualTo(new Verdict(List.of(), 62, 0));
    }

    private static Rig withCommit(Lab lab, GroupMode mode, OffsetAndMetadata commit) {
        Rig rig = Rig.of(lab, mode, "moved", 1);
        rig.send(1, 62);
        rig.setCommit(commit);
        return rig;
    }

    /** Were each of the 100 resumes to wait behind Kafka's default long poll, this would miss its deadline. */
    @EachGroupMode
    void aBusyPartitionBesideIdleOnesIsNotHeldUpByTheirLongPolls(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "lopsided", 3);
        try (var producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            for (int n = 0; n < 500; n++) {
                var unused = producer.send(
                        new ProducerRecord<>(rig.topic(), 0, "key", "order-" + n),
                        (sent, failure) -> rig.history().produced(sent, "key"));
                if (n % 5 == 4) {
                    producer.flush();
                }
            }
        }
        Map<String, Object> config = rig.config("A");
        config.remove("fetch.max.wait.ms");
        config.putAll(Map.of("max.partition.fetch.bytes", 1, "max.poll.records", 2));
        try (var pool = rig.pool("A", config, new StringDeserializer())
                .workers(1)
                .maxBufferedRecords(6)
                .start(rig.recorded("A", record -> Deadline.pause(Duration.ofMillis(1))))) {
            rig.awaitCommit("A", 500);
        }
        assertThat(rig.history().check()).isEqualTo(new Verdict(List.of(), 500, 0));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aThousandVirtualThreadsWorkOnOnePartition(Lab lab) throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null); // This source is Java 17.
        ThreadFactory virtual = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "virtual", 1);
        rig.send(1000, 2000);
        CountDownLatch allBusy = new CountDownLatch(1000);
        try (var pool = rig.pool("A").workers(1000).threadFactory(virtual).start(rig.recorded("A", record -> {
            allBusy.countDown();
            Deadline.await("1,000 records to run at once", allBusy);
        }))) {
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check()).isEqualTo(new Verdict(List.of(), 2000, 0));
    }
}

package kafkalab.pool.internal.polling;

import static kafkalab.pool.SteppedPool.P0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.pool.ScriptedConsumer;
import kafkalab.pool.ScriptedTopics;
import kafkalab.pool.internal.clients.TopicIds;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.OffsetMetadataTooLarge;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

/** What the committer tells its caller, with no pool around it. */
class CommitterTest {
    private final ScriptedConsumer consumer = new ScriptedConsumer();
    private final ScriptedTopics topics = new ScriptedTopics();
    private final TopicIds ids = new TopicIds(topics, List.of("orders"));
    private final Committer committer = new Committer(consumer, ids);
    private final List<OwnedPartition> partitions = List.of(new OwnedPartition(P0, topics.id, null));

    CommitterTest() {
        partitions.get(0).progress.moveTo(5, 0);
    }

    @Test
    void aCommitThatTheBrokerTookIsReportedAndNotSentAgain() {
        assertThat(committer.commitSync(partitions)).isEqualTo(Committer.Result.TAKEN);
        assertThat(consumer.stored.remove(P0).offset()).isEqualTo(5);

        assertThat(committer.commitSync(partitions)).isEqualTo(Committer.Result.TAKEN);
        assertThat(consumer.stored).isEmpty();
    }

    @Test
    void aCommitThatTheGroupRefusedIsReportedAndLeftForLater() {
        consumer.commitFailures.add(new CommitFailedException());

        assertThat(committer.commitSync(partitions)).isEqualTo(Committer.Result.REFUSED);
        assertThat(consumer.stored).isEmpty();
    }

    @Test
    void aCommitInTheOldFormatIsNotSentAgainUntilThereIsProgress() {
        var inherited = new OwnedPartition(P0, topics.id, new OffsetAndMetadata(1000, "pool1:1000:0:Ags"));

        assertThat(committer.hasNews(List.of(inherited))).isFalse();
        inherited.progress.add(1000, 0, 1, 0).finish();
        assertThat(committer.hasNews(List.of(inherited))).isTrue();
    }

    @Test
    void aCommitWithLessMetadataCountsAsTaken() {
        consumer.commitFailures.add(new OffsetMetadataTooLarge("too large"));

        assertThat(committer.commitSync(partitions)).isEqualTo(Committer.Result.TAKEN);
    }

    /** Thirteen halvings take 4,096 characters to none. */
    @Test
    void aBrokerThatRefusesEvenEmptyMetadataIsNotAskedForEver() {
        consumer.commitFailures.addAll(Collections.nCopies(14, new OffsetMetadataTooLarge("too large")));

        assertThatThrownBy(() -> committer.commitSync(partitions)).isInstanceOf(OffsetMetadataTooLarge.class);
        assertThat(consumer.commitFailures).isEmpty();
    }

    @Test
    void commitsThatCannotBeReadNowCountAsNoneButARefusalIsThrown() {
        assertThat(unableToRead(new TimeoutException()).committed(List.of(P0))).isEmpty();

        KafkaException refusal = new GroupAuthorizationException("no access");
        assertThatThrownBy(() -> unableToRead(refusal).committed(List.of(P0))).isSameAs(refusal);
    }

    @Test
    void nothingIsCommittedToATopicThatHasGoneOrIsAnotherOrCannotBeLookedUp() {
        topics.id = null;
        committer.commitSync(partitions);
        topics.id = Uuid.randomUuid();
        committer.commitSync(partitions);
        topics.id = partitions.get(0).topicId;
        topics.answers = false;

        assertThat(committer.commitSync(partitions)).isEqualTo(Committer.Result.NO_ANSWER);
        assertThat(consumer.stored).isEmpty();
    }

    private Committer unableToRead(KafkaException failure) {
        return new Committer(
                new MockConsumer<byte[], byte[]>("earliest") {
                    @Override
                    public synchronized Map<TopicPartition, OffsetAndMetadata> committed(
                            Set<TopicPartition> partitions, Duration timeout) {
                        throw failure;
                    }
                },
                ids);
    }
}

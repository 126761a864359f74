package kafkalab.oldvsnew.experiments;

import static kafkalab.oldvsnew.experiments.groups.Languages.Language.JAVA;
import static kafkalab.oldvsnew.experiments.groups.Languages.Language.SCALA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.experiments.groups.Languages;
import kafkalab.oldvsnew.experiments.leaders.Replicas;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;

/** The experiments that need no old broker. */
@LabTest
class TodaysKafkaTest {
    @Test
    @Claim({"written-in-scala", "new-consumer-java", "old-consumer-scala"})
    void theScalaConsumersAreGoneAndLittleScalaIsLeft(Lab lab) throws Exception {
        var seen = Narrated.run(new Languages(), lab, "1 of the 3 consumers is left");

        assertThat(seen.old().classes())
                .containsEntry("kafka.consumer.ZookeeperConsumerConnector", SCALA)
                .containsEntry("kafka.consumer.SimpleConsumer", SCALA);
        assertThat(seen.today().classes()).containsEntry("org.apache.kafka.clients.consumer.KafkaConsumer", JAVA);
        assertThat(seen.today().classes().keySet()).noneMatch(name -> name.startsWith("kafka.consumer."));
        assertThat(seen.today().count(SCALA, name -> name.startsWith("org.apache.kafka.")))
                .isZero();
        assertThat(seen.old().percentScala()).isGreaterThan(50);
        assertThat(seen.today().percentScala()).isBetween(1L, 10L);
    }

    @Test
    void todaysConsumerIgnoresAnOldNameAndRefusesAnOldValue(Lab lab) {
        Map<String, Object> config = lab.consumerSettings().toMap();
        config.put("group.id", "billing");

        config.put("auto.commit.enable", "false");
        assertThat(new ConsumerConfig(config).getBoolean("enable.auto.commit")).isTrue();

        config.put("auto.offset.reset", "smallest");
        assertThatThrownBy(() -> new ConsumerConfig(config))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("smallest");
    }

    @Test
    @Claim({"cluster-topics-partitions", "leader-per-partition", "producer-leader-only", "consumer-leader-only"})
    void clientsTalkToTheLeaderUnlessAConsumerNamesItsRack(Lab lab) throws Exception {
        var seen = Narrated.run(
                new Replicas(), lab, "wrote to the leader. The consumer read from the leader, and", "from a follower.");

        List<Replicas.Placement> orders = seen.placements().subList(0, 3);
        assertThat(orders).extracting(Replicas.Placement::leader).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(seen.placements())
                .hasSize(4)
                .allSatisfy(each -> assertThat(each.replicas()).containsExactlyInAnyOrder(1, 2, 3));
        int leader = orders.get(0).leader();
        assertThat(seen.written().carriers()).containsExactly(leader);
        assertThat(seen.read().carriers()).containsExactly(leader);
        assertThat(seen.readInRack().carriers()).containsExactly(seen.rack());
    }
}

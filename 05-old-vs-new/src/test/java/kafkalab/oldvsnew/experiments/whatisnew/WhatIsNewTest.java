package kafkalab.oldvsnew.experiments.whatisnew;

import static org.apache.kafka.clients.consumer.AcknowledgeType.ACCEPT;
import static org.apache.kafka.clients.consumer.AcknowledgeType.REJECT;
import static org.apache.kafka.clients.consumer.AcknowledgeType.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.experiments.whatisnew.RollingUpgrade.Step;
import kafkalab.support.Lab;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.common.GroupType;
import org.junit.jupiter.api.Test;

@LabTest
class WhatIsNewTest {
    @Test
    void aLiveGroupMovesToKip848OneMemberAtATime(Lab lab) {
        var seen = Narrated.run(new RollingUpgrade(), lab);

        assertThat(seen.steps())
                .extracting(Step::type, Step::classicMembers, Step::kip848Members)
                .containsExactly(
                        tuple(GroupType.CLASSIC, 2L, 0L),
                        tuple(GroupType.CONSUMER, 1L, 1L),
                        tuple(GroupType.CONSUMER, 0L, 2L));
        assertThat(seen.verdict())
                .isEqualTo(new Verdict(List.of(), seen.steps().get(2).processed(), 0));
        assertThat(Narrated.text(seen)).contains("No: members of both protocols shared the group");
    }

    @Test
    void shareConsumersSplitOnePartitionAndGiveUpKeyOrder(Lab lab) {
        var seen = Narrated.run(new SharedPartition(), lab);

        assertThat(seen.offsetsByMember()).containsOnlyKeys("A", "B", "C");
        assertThat(seen.firstCustomer()).containsExactlyInAnyOrder(0L, 4L, 8L, 12L);
        assertThat(seen.firstCustomer().get(0)).as("overtook offset 0").isIn(4L, 8L, 12L);
        assertThat(seen.history().check().ignoring(Problem.Kind.REORDERED)).isEqualTo(new Verdict(List.of(), 16, 0));
        assertThat(Narrated.text(seen)).contains("3 members worked", "finished out of order");
    }

    @Test
    void aReleasedRecordComesAgainUntilTheDeliveryLimit(Lab lab) {
        var seen = Narrated.run(new Acknowledgements(), lab);

        assertThat(seen.answers())
                .isEqualTo(Map.of(
                        "always fails", Collections.nCopies(5, RELEASE),
                        "malformed", List.of(REJECT),
                        "fails once", List.of(RELEASE, ACCEPT),
                        "fine", List.of(ACCEPT)));
        assertThat(Narrated.text(seen)).contains("came 1 time", "came 5 times");
    }
}

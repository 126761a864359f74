package kafkalab.subscribe.experiments.rebalances;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;

@LabTest
class RebalanceTest {
    @EachGroupMode
    @Claim("subscribe-rebalances")
    void partitionsMoveWhenMembersJoinAndLeave(GroupMode mode, Lab lab) {
        boolean eager = mode == GroupMode.CLASSIC_EAGER;

        var seen = Narrated.run(
                new Rebalance(mode), lab, "A gave up " + (eager ? 4 : 2) + " partitions so that B could have 2");

        assertThat(Rebalance.Result.partitions(seen.aJoins(), "A", "assigned")).containsExactly(0, 1, 2, 3);
        assertThat(Rebalance.Result.partitions(seen.bJoins(), "A", "revoked"))
                .containsAll(Rebalance.Result.partitions(seen.bJoins(), "B", "assigned"));
        assertThat(Rebalance.Result.partitions(seen.aLeaves(), "B", "assigned"))
                .hasSize(eager ? 4 : 2)
                .containsAll(Rebalance.Result.partitions(seen.aLeaves(), "A", "revoked"));
    }

    @EachGroupMode
    @Claim({"subscribe-no-duplicates", "read-once-per-group"})
    void aRebalanceRepeatsWhatWasRevokedWithNoCommit(GroupMode mode, Lab lab) {
        int revoked = mode == GroupMode.CLASSIC_EAGER ? 100 : 50;

        var seen = Narrated.run(new Handover(mode), lab, revoked + " with no commit, and 0 with a commit on revoke");

        assertThat(seen.noCommit()).isEqualTo(new Verdict(List.of(), 100, revoked));
        assertThat(seen.commitOnRevoke()).isEqualTo(new Verdict(List.of(), 100, 0));
    }
}

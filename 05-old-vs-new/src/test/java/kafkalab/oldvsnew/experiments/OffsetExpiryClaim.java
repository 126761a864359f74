package kafkalab.oldvsnew.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.oldvsnew.experiments.groups.OffsetExpiry;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;

/** It takes over a minute, so its name keeps it out of {@code mvn verify}. {@code .ci/run} asks for it. */
@LabTest
class OffsetExpiryClaim {
    @Test
    @Claim("offset-retention-7d")
    void onlyAnEmptyGroupLosesItsCommitAndUnderKip848TheTimeCountsFromTheCommit(Lab lab) throws Exception {
        var seen = Narrated.run(new OffsetExpiry(), lab, "Classic counts from the leave, and KIP-848 from the commit");

        assertThat(seen.kept()).containsExactly(GroupMode.CLASSIC_EAGER, GroupMode.KIP_848);
        assertThat(seen.countsFromTheLeave()).containsExactly(GroupMode.CLASSIC_EAGER);
    }
}

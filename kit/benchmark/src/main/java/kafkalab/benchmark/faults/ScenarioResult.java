package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;

/**
 * What a scenario led to.
 *
 * @param uncommitted offsets between the group's commits and the ends of the log, once it had stopped working
 * @param bad the records that can never succeed
 * @param deadLetters the records that the dead-letter topic names
 * @param failedAttempts how often a handler threw
 * @param evicted how often a member found that a partition had been taken from it
 * @param lateStarts records that a member which was cut off started after the new owner had begun
 */
record ScenarioResult(
        Scenario scenario,
        long produced,
        Verdict verdict,
        long uncommitted,
        Set<RecordPosition> bad,
        Set<RecordPosition> deadLetters,
        long failedAttempts,
        long evicted,
        long lateStarts,
        Duration took) {

    int count(Problem.Kind kind) {
        return verdict.offsets(kind).size();
    }

    void narrate(Narrator out) {
        out.line(
                "%,d records in %d s, with %,d failed attempts and %d partitions taken by eviction.",
                produced, took.toSeconds(), failedAttempts, evicted);
        if (scenario.hasBadRecords()) {
            out.line("%,d bad records were sent, and the dead-letter topic names %,d.", bad.size(), deadLetters.size());
        }
        if (surprises().isEmpty()) {
            String worst = verdict.toString().lines().findFirst().orElseThrow();
            out.line("Checker%s: %s", verdict.problems().size() > 1 ? ", among others" : "", worst);
        }
        surprises().forEach(surprise -> out.line("WRONG: %s", surprise));
    }

    /** Where the result differs from what the lesson says of this step. The run passes if there is nothing. */
    List<String> surprises() {
        return scenario.isMeantToLoseRecords() ? flawsNotCaught() : promisesBroken();
    }

    private List<String> flawsNotCaught() {
        return Stream.of(Problem.Kind.LOST, Problem.Kind.REORDERED)
                .filter(kind -> count(kind) == 0)
                .map(kind -> "this step is broken, but the checker found no record " + kind)
                .toList();
    }

    private List<String> promisesBroken() {
        List<String> broken = new ArrayList<>();
        verdict.problems().forEach(problem -> broken.add(problem.toString()));
        if (verdict.finished() != produced) {
            broken.add(produced + " records were produced, but " + verdict.finished() + " were finished");
        }
        if (uncommitted > 0) {
            broken.add("the group stopped working with " + uncommitted + " offsets uncommitted");
        }
        if (lateStarts > 0) {
            broken.add("a member that was cut off started " + lateStarts + " records after the new owner had begun");
        }
        long missing = bad.stream().filter(each -> !deadLetters.contains(each)).count();
        long extra = deadLetters.stream().filter(each -> !bad.contains(each)).count();
        if (missing + extra > 0) {
            broken.add("the dead-letter topic lacks " + missing + " bad records, and holds " + extra + " good ones");
        }
        return broken;
    }
}

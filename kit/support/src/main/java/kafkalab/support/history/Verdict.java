package kafkalab.support.history;

import java.util.List;
import java.util.stream.Collectors;

/**
 * What the checker found.
 *
 * @param finished how many different records were processed
 * @param replays how many times a record was processed again after a handover, which at-least-once allows
 */
public record Verdict(List<Problem> problems, long finished, long replays) {
    public boolean isClean() {
        return problems.isEmpty();
    }

    /** The offsets with this problem, over all partitions. */
    public List<Long> offsets(Problem.Kind kind) {
        return problems.stream()
                .filter(problem -> problem.kind() == kind)
                .flatMap(problem -> problem.offsets().stream())
                .toList();
    }

    /** The same verdict for a consumer that does not promise these, such as key order. */
    public Verdict ignoring(Problem.Kind... kinds) {
        List<Problem.Kind> ignored = List.of(kinds);
        return new Verdict(
                problems.stream()
                        .filter(problem -> !ignored.contains(problem.kind()))
                        .toList(),
                finished,
                replays);
    }

    /** One line for each problem, or one that says that there is none. */
    @Override
    public String toString() {
        if (isClean() && finished == 0) {
            return "no record was produced or processed";
        }
        if (isClean()) {
            return finished + " records processed, none lost, "
                    + (replays == 0 ? "none repeated" : replays + " repeated after a handover");
        }
        return problems.stream().map(Problem::toString).collect(Collectors.joining("\n"));
    }
}

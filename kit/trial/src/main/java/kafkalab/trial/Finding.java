package kafkalab.trial;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import kafkalab.support.history.Event;
import kafkalab.support.history.HistoryChecker;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.trial.stage.Ledger;
import kafkalab.trial.stage.TrialRecord;

/** One way in which a consumer failed, with the offsets in each partition. */
public record Finding(Kind kind, Map<Integer, List<Long>> offsets) {
    /** Worst first. */
    public enum Kind {
        LOST("lost"),
        SKIPPED("skipped, with no dead letter"),
        GOOD_DEAD_LETTER("good, but made a dead letter"),
        NEVER_REACHED("never reached"),
        OUT_OF_ORDER("done after a later record of the same key"),
        ABORTED("aborted, but handled");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }
    }

    private record Place(int partition, long offset) {}

    /**
     * The one checker, asked only what can be seen from outside. The lab cannot see when a partition changes hands, so
     * any repeat is allowed, and only the first time that a record is done has an order. A commit that is ahead of the
     * work is no fault until a record is lost by it, which the crash scenario sees to.
     */
    static Verdict check(List<Event> events, boolean keyOrder) {
        Set<Place> done = new HashSet<>();
        List<Event> firstTimes = events.stream()
                .filter(event -> event.kind() != Event.Kind.FINISHED
                        || done.add(new Place(event.partition().partition(), event.offset())))
                .toList();
        Verdict verdict = HistoryChecker.check(firstTimes)
                .ignoring(Problem.Kind.COMMITTED_AHEAD, Problem.Kind.COMMITTED_BACKWARDS, Problem.Kind.OVERLAPPING);
        return new Verdict(
                (keyOrder ? verdict : verdict.ignoring(Problem.Kind.REORDERED)).problems(),
                verdict.finished(),
                events.size() - firstTimes.size());
    }

    static List<Finding> in(Ledger ledger) {
        Map<Kind, List<Place>> found = new TreeMap<>();
        for (Problem problem : ledger.history().check().problems()) {
            for (long offset : problem.offsets()) {
                found.computeIfAbsent(kindOf(problem, offset, ledger), unused -> new ArrayList<>())
                        .add(new Place(problem.partition().partition(), offset));
            }
        }
        for (TrialRecord record : ledger.abortedButHandled()) {
            found.computeIfAbsent(Kind.ABORTED, unused -> new ArrayList<>())
                    .add(new Place(record.partition().partition(), record.offset()));
        }
        return found.entrySet().stream()
                .map(entry -> new Finding(
                        entry.getKey(),
                        entry.getValue().stream()
                                .collect(groupingBy(Place::partition, TreeMap::new, mapping(Place::offset, toList())))))
                .toList();
    }

    private static Kind kindOf(Problem problem, long offset, Ledger ledger) {
        if (problem.kind() == Problem.Kind.REORDERED) {
            return Kind.OUT_OF_ORDER;
        } else if (problem.kind() != Problem.Kind.LOST) {
            return Kind.NEVER_REACHED;
        }
        return ledger.undone().stream()
                .filter(record -> record.partition().equals(problem.partition()) && record.offset() == offset)
                .findFirst()
                .map(record -> record.nature().isBad()
                        ? Kind.SKIPPED
                        : ledger.isDeadLetter(record) ? Kind.GOOD_DEAD_LETTER : Kind.LOST)
                .orElse(Kind.LOST);
    }

    /** For example: "offsets 7-9 of partition 0 were lost". */
    @Override
    public String toString() {
        boolean one = offsets.values().stream().mapToInt(List::size).sum() == 1;
        return offsets.entrySet().stream()
                        .map(each -> Story.offsets(each.getValue()) + " of partition " + each.getKey())
                        .collect(joining(" and "))
                + (one ? " was " : " were ")
                + kind.phrase;
    }
}

package kafkalab.benchmark.faults;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.benchmark.faults.Scenario.Strike;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Topics;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.HistoryChecker;
import kafkalab.trial.faults.DeadLetterReader;
import kafkalab.trial.faults.KafkaFaults;
import org.apache.kafka.common.TopicPartition;

/** Runs one scenario, on a topic and a group of its own. */
final class ScenarioRun {
    static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private final Scenario scenario;
    private final Lab lab;
    private final KafkaFaults kafka;
    private final History history;
    private final Names names;

    /** {@code progress} hears of each fault. */
    ScenarioRun(EmbeddedCluster cluster, Scenario scenario, History history, Narrator progress) {
        this.scenario = scenario;
        this.history = history;
        lab = new Lab(cluster, progress);
        kafka = new KafkaFaults(lab, cluster);
        names = new Names(
                lab.topics().create(lab.topics().name("faults"), Scenario.PARTITIONS, Scenario.TOPIC_SETTINGS),
                lab.topics().create(lab.topics().name("dead"), 1, Scenario.TOPIC_SETTINGS),
                lab.group("faults"));
    }

    ScenarioResult run() {
        long start = System.nanoTime();
        try (lab;
                Members members = new Members(lab, scenario, names, history)) {
            LiveProducer producer = startProducer(members);
            Saboteur saboteur = new Saboteur(kafka, members, producer, names);
            try (producer) {
                strike(saboteur, members, producer);
                awaitDeadLetters(members, producer);
            }
            long uncommitted = awaitCommits(members);
            members.leave();
            List<Event> events = TopicCreatedAgain.eventsOfTheNewTopic(history.events());
            return new ScenarioResult(
                    scenario,
                    producer.written(),
                    HistoryChecker.check(events),
                    uncommitted,
                    producer.bad(),
                    readDeadLetters(),
                    count(events, Event.Kind.FAILED),
                    count(events, Event.Kind.EVICTED),
                    saboteur.cutOffs().stream()
                            .mapToLong(cutOff -> cutOff.lateStarts(events))
                            .sum(),
                    Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private LiveProducer startProducer(Members members) {
        if (scenario.step() != Step.POOL) {
            return new LiveProducer(lab, scenario, names.topic(), history);
        }
        lab.out().line("First the topic is deleted and created again");
        TopicCreatedAgain fault = new TopicCreatedAgain(kafka, members, names);
        fault.replaceTheTopic();
        LiveProducer producer = new LiveProducer(lab, scenario, names.topic(), history);
        fault.fillTheNewTopic(producer);
        return producer;
    }

    /** Each fault comes with its share of the records. */
    private void strike(Saboteur saboteur, Members members, LiveProducer producer) {
        long done = 0;
        for (Strike strike : scenario.strikes()) {
            members.atWork(strike.seat());
            producer.raiseQuotaTo(scenario.records() * ++done / scenario.faults());
            Deadline.pause(BETWEEN_LOOKS.plus(strike.delay()));
            lab.out().line("%3d at record %,9d: %s", done, producer.written(), strike.fault().description);
            saboteur.carryOut(strike);
            members.await("the producer to send its records", producer::hasMetQuota);
        }
    }

    /**
     * Bad records with no good one after them look like an outage, which the pool waits out. So good ones keep coming
     * until the letters are written. Any that is still missing after that is for the result to report.
     */
    private void awaitDeadLetters(Members members, LiveProducer producer) {
        producer.sendOnlyGoodRecords();
        long end = System.nanoTime() + Deadline.DEFAULT.toNanos();
        members.await("the dead letters", () -> {
            Deadline.pause(BETWEEN_LOOKS.multipliedBy(5));
            return readDeadLetters().containsAll(producer.bad()) || System.nanoTime() - end > 0;
        });
    }

    /** Waits until the group has committed everything or stopped working, and returns how many offsets are left. */
    private long awaitCommits(Members members) {
        // A step that loses its last record never commits the end, so there is no point in waiting long for that.
        Duration patience = scenario.isMeantToLoseRecords() ? HandlerScript.STALLS_LONG.takes() : Deadline.DEFAULT;
        Map<TopicPartition, Long> ends = lab.topics().endOffsets(names.topic(), Scenario.PARTITIONS);
        Deadline deadline = Deadline.waitingFor("the group to work off its backlog", Duration.ofMinutes(10));
        long finished = -1;
        long lastWork = 0;
        for (; ; deadline.check()) {
            members.checkAlive();
            if (members.finished() != finished) {
                finished = members.finished();
                lastWork = System.nanoTime();
            }
            Map<TopicPartition, Long> committed = lab.groups().committed(names.group());
            long left = ends.entrySet().stream()
                    .mapToLong(end -> Math.abs(end.getValue() - committed.getOrDefault(end.getKey(), 0L)))
                    .sum();
            if (left == 0 || System.nanoTime() - lastWork > patience.toNanos()) {
                return left;
            }
            Deadline.pause(BETWEEN_LOOKS);
        }
    }

    private Set<RecordPosition> readDeadLetters() {
        try (DeadLetterReader reader = new DeadLetterReader(lab, Topics.partitions(names.deadLetterTopic(), 1))) {
            return reader.newLetters().stream()
                    .map(letter -> RecordPosition.ofDeadLetter(letter.headers()))
                    .collect(toSet());
        }
    }

    private static long count(List<Event> events, Event.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).count();
    }
}

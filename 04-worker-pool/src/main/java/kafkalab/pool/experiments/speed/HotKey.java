package kafkalab.pool.experiments.speed;

import java.time.Duration;
import java.util.stream.IntStream;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sixteen records of one key, and behind them twelve with a key each. */
public record HotKey(GroupMode mode) implements Experiment<HotKey.Result> {
    private static final int HOT = 16;
    private static final int OTHERS = 12;

    @Override
    public String name() {
        return "hot-key";
    }

    @Override
    public String question() {
        return "Offsets 0-15 all have one key. Do the records behind them have to wait?";
    }

    @Override
    public Result run(Lab lab) {
        RecordedGroup group = RecordedGroup.of(lab, mode, name(), 1);
        lab.send(
                IntStream.range(0, HOT + OTHERS)
                        .mapToObj(n -> new ProducerRecord<>(group.topic(), n < HOT ? "hot" : "key-" + n, "order-" + n))
                        .toList(),
                group.history());
        try (var pool = group.pool("A")
                .workers(4)
                .start(group.recorded("A", record -> Deadline.pause(Duration.ofMillis(30))))) {
            group.awaitFinished(HOT + OTHERS);
        }
        return new Result(group.history());
    }

    /** What the workers did. */
    public record Result(History history) implements Observation {
        @Override
        public void narrate(Narrator out) {
            int hotLeft = 0;
            for (Event finish : history.events(Event.Kind.FINISHED)) {
                hotLeft = finish.offset() < HOT ? hotLeft + 1 : 0;
            }
            out.workers(history);
            out.verdict(history.check());
            out.answer(
                    "When the other keys were done, the hot key still had %d of its %d records to go.", hotLeft, HOT);
        }
    }
}

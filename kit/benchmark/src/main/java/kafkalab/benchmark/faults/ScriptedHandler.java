package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.support.Deadline;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Does what a record's value and the parent's last instruction say, and records it. For any thread. */
final class ScriptedHandler {
    private static final Duration SLOWLY = Duration.ofMillis(100);

    private final Recorder recorder;
    private final Map<RecordPosition, Integer> attempts = new ConcurrentHashMap<>();
    private volatile Instruction instruction = Instruction.WORK_AS_USUAL;

    ScriptedHandler(Recorder recorder) {
        this.recorder = recorder;
    }

    void follow(Instruction next) {
        instruction = next;
    }

    void handle(ConsumerRecord<String, ?> record, HandlerScript script) {
        if (script == HandlerScript.OF_THE_OLD_TOPIC) {
            // Not recorded: its offset will be that of another record.
            Deadline.until(
                    "the topic to be created again",
                    Duration.ofMinutes(3),
                    () -> instruction != Instruction.HOLD_THE_OLD_TOPIC);
        } else {
            recorder.process(record, () -> work(new RecordPosition(record.partition(), record.offset()), script));
        }
    }

    private void work(RecordPosition record, HandlerScript script) {
        Deadline.pause(instruction == Instruction.WORK_SLOWLY ? SLOWLY.plus(script.takes()) : script.takes());
        if (script.failures > 0 && attempts.merge(record, 1, Integer::sum) <= script.failures) {
            throw new IllegalStateException("The handler throws, as planned");
        }
        if (instruction == Instruction.FAIL_EVERY_RECORD) {
            throw new IllegalStateException("The service is away, as planned");
        }
    }
}

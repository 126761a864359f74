package kafkalab.support.history;

import java.util.Locale;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes a history from steps that are a millisecond apart, such as {@code "A started 3 alice; A committed 4"}. A step
 * is a member, what it did, and then an offset or a range, and a key. "A/w1" is thread w1 of A, "did" is a start and a
 * finish, and "partition 1" moves the later steps there.
 */
public final class Script {
    public static final TopicPartition FIRST_PARTITION = new TopicPartition("orders", 0);

    private final History history = new History("script");
    private TopicPartition partition = FIRST_PARTITION;
    private long nanos;

    private Script() {}

    public static History of(String steps) {
        Script script = new Script();
        steps.replace(';', '\n')
                .lines()
                .forEach(step -> script.take(step.strip().split(" ", 4)));
        return script.history;
    }

    private void take(String[] words) {
        if (words[0].equals("partition")) {
            partition = new TopicPartition(partition.topic(), Integer.parseInt(words[1]));
        } else if (words.length == 2) {
            add(words[0], words[1], Event.NO_OFFSET, null);
        } else {
            String[] range = words[2].split("-", 2);
            for (long offset = Long.parseLong(range[0]); offset <= Long.parseLong(range[range.length - 1]); offset++) {
                add(words[0], words[1], offset, words.length == 4 ? words[3] : null);
            }
        }
    }

    private void add(String who, String verb, long offset, String key) {
        if (verb.equals("did")) {
            add(who, "started", offset, key);
            add(who, "finished", offset, key);
            return;
        }
        String[] names = who.split("/", 2);
        Kind kind = Kind.valueOf(verb.toUpperCase(Locale.ROOT));
        TopicPartition where = kind == Kind.CRASHED ? Event.NO_PARTITION : partition;
        history.add(new Event(nanos, kind, names[0], names.length == 2 ? names[1] : "main", where, offset, key));
        nanos += 1_000_000;
    }
}

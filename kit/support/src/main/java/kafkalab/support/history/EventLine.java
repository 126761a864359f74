package kafkalab.support.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** An event as one line of ASCII, on its way from a child JVM to its parent. */
final class EventLine {
    private static final String START = "event";
    private static final String END = ";";
    private static final String NULL_KEY = "?";
    private static final int FIELDS = 10;

    private EventLine() {}

    static String format(Event event) {
        return String.join(
                " ",
                START,
                Long.toString(event.nanos()),
                event.kind().name(),
                URLEncoder.encode(event.member(), UTF_8),
                URLEncoder.encode(event.thread(), UTF_8),
                event.partition().topic(),
                Integer.toString(event.partition().partition()),
                Long.toString(event.offset()),
                event.key() == null ? NULL_KEY : URLEncoder.encode(event.key(), UTF_8),
                END);
    }

    /** Empty for other output, and for a line that a kill cut short. */
    static Optional<Event> parse(String line) {
        String[] fields = line.split(" ", -1);
        if (fields.length != FIELDS || !fields[0].equals(START) || !fields[FIELDS - 1].equals(END)) {
            return Optional.empty();
        }
        // Names repeat millions of times in a long run, so each is kept once.
        return Optional.of(new Event(
                Long.parseLong(fields[1]),
                Event.Kind.valueOf(fields[2]),
                URLDecoder.decode(fields[3], UTF_8).intern(),
                URLDecoder.decode(fields[4], UTF_8).intern(),
                new TopicPartition(fields[5].intern(), Integer.parseInt(fields[6])),
                Long.parseLong(fields[7]),
                fields[8].equals(NULL_KEY) ? null : URLDecoder.decode(fields[8], UTF_8)));
    }

    /** Equal keys give equal text, which {@code toString} does not do for an array. */
    static @Nullable String keyText(@Nullable Object key) {
        if (key instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return key == null ? null : key.toString();
    }
}

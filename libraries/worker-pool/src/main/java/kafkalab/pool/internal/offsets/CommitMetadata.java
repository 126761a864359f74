package kafkalab.pool.internal.offsets;

import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;

/**
 * Writes finished offsets and their log's id into the text that Kafka stores beside a committed offset, and reads them
 * back.
 *
 * <p>The text is {@code pool2:COMMIT_POINT:LEADER_EPOCH:RUNS:CLUSTER:TOPIC_ID}, where RUNS holds the lengths of
 * alternating unfinished and finished stretches. {@code pool1} ends after RUNS. Brokers keep the text across upgrades,
 * so a change of layout needs a new prefix, and the old ones must still be read.
 */
public final class CommitMetadata {
    /** The default of the broker's {@code offset.metadata.max.bytes}. */
    public static final int MAX_CHARS = 4096;

    private static final Pattern VERSION_1 = Pattern.compile("pool1:(\\d+):(-?\\d+):([\\w-]+)");
    private static final Pattern VERSION_2 =
            Pattern.compile("pool2:(\\d+):(-?\\d+):([\\w-]*):(\\p{XDigit}{1,8}):([\\w-]{21}[AQgw])");

    private CommitMetadata() {}

    /** What does not fit is cut from the high end. Those records then run again, which is safe. */
    static String encode(long commitPoint, FinishedOffsets finished, LogId log, int maxChars) {
        String header = "pool2:" + commitPoint + ":" + finished.leaderEpoch() + ":";
        String trailer = ":" + Integer.toHexString(log.cluster()) + ":" + log.topic();
        int room = maxChars - header.length() - trailer.length();
        int maxBits = room * 3 / 4 * Byte.SIZE;
        Bits bits = new Bits(new BitSet());
        // Lengths start at 1, and the first unfinished stretch may be empty: so it is counted from one lower.
        long previousEnd = commitPoint - 1;
        for (Range range : finished.ranges()) {
            long unfinished = range.from() - previousEnd;
            long done = range.to() - range.from();
            if (bits.cursor + Bits.sizeOf(unfinished) + Bits.sizeOf(done) > maxBits) {
                break;
            }
            bits.write(unfinished);
            bits.write(done);
            previousEnd = range.to();
        }
        return room < 0
                ? ""
                : header + Base64.getUrlEncoder().withoutPadding().encodeToString(bits.set.toByteArray()) + trailer;
    }

    /** The log that the commit was made for, if it says. */
    public static Optional<LogId> logOf(OffsetAndMetadata commit) {
        return parts(VERSION_2, commit)
                .map(parts -> new LogId(Integer.parseUnsignedInt(parts.group(4), 16), Uuid.fromString(parts.group(5))));
    }

    private static Optional<Matcher> parts(Pattern version, OffsetAndMetadata commit) {
        return Optional.of(version.matcher(commit.metadata()))
                .filter(parts -> parts.matches() && parts.group(1).equals(Long.toString(commit.offset())));
    }

    /** Text that some other program wrote, or that was written for another offset, marks nothing as finished. */
    public static FinishedOffsets decode(OffsetAndMetadata commit) {
        Matcher parts =
                parts(VERSION_2, commit).or(() -> parts(VERSION_1, commit)).orElse(null);
        if (parts == null) {
            return FinishedOffsets.NONE;
        }
        try {
            Bits bits = new Bits(BitSet.valueOf(Base64.getUrlDecoder().decode(parts.group(3))));
            return new FinishedOffsets(readRanges(bits, commit.offset()), Integer.parseInt(parts.group(2)));
        } catch (IllegalArgumentException | ArithmeticException notOurs) {
            return FinishedOffsets.NONE;
        }
    }

    private static List<Range> readRanges(Bits bits, long commitPoint) {
        List<Range> ranges = new ArrayList<>();
        long previousEnd = commitPoint - 1;
        while (bits.cursor < bits.set.length()) {
            long from = Math.addExact(previousEnd, bits.read());
            previousEnd = Math.addExact(from, bits.read());
            ranges.add(new Range(from, previousEnd));
        }
        return ranges;
    }

    /**
     * Positive numbers in Elias gamma code: a number of n binary digits is n - 1 zeros and then the digits. A million
     * finished records in a row take 39 bits, and no pattern takes more than a bit and a half an offset.
     */
    private static final class Bits {
        final BitSet set;
        int cursor;

        Bits(BitSet set) {
            this.set = set;
        }

        static int sizeOf(long number) {
            return 2 * digitsOf(number) - 1;
        }

        private static int digitsOf(long number) {
            return Long.SIZE - Long.numberOfLeadingZeros(number);
        }

        void write(long number) {
            cursor += digitsOf(number) - 1;
            for (int digit = digitsOf(number) - 1; digit >= 0; digit--) {
                set.set(cursor++, ((number >>> digit) & 1) == 1);
            }
        }

        long read() {
            int zeros = set.nextSetBit(cursor) - cursor;
            if (zeros < 0 || zeros >= Long.SIZE - 1) {
                throw new IllegalArgumentException("Not a gamma code");
            }
            cursor += zeros;
            long number = 0;
            for (int digit = 0; digit <= zeros; digit++) {
                number = (number << 1) | (set.get(cursor++) ? 1 : 0);
            }
            return number;
        }
    }
}

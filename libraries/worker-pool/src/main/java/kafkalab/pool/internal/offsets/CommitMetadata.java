package kafkalab.pool.internal.offsets;

import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * Writes finished offsets into the text that Kafka stores beside a committed offset, and reads them back.
 *
 * <p>The text is {@code pool1:COMMIT_POINT:LEADER_EPOCH:RUNS}, where RUNS holds the lengths of alternating unfinished
 * and finished stretches. Brokers keep it across upgrades, so a change of layout needs a new prefix.
 */
public final class CommitMetadata {
    /** The default of the broker's {@code offset.metadata.max.bytes}. */
    public static final int MAX_CHARS = 4096;

    private static final Pattern FORMAT = Pattern.compile("pool1:(\\d+):(-?\\d+):([\\w-]+)");

    private CommitMetadata() {}

    /** What does not fit is cut from the high end. Those records then run again, which is safe. */
    static String encode(long commitPoint, FinishedOffsets finished, int maxChars) {
        String header = "pool1:" + commitPoint + ":" + finished.leaderEpoch() + ":";
        int maxBits = (maxChars - header.length()) * 3 / 4 * Byte.SIZE;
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
        return bits.cursor == 0
                ? ""
                : header + Base64.getUrlEncoder().withoutPadding().encodeToString(bits.set.toByteArray());
    }

    /** Text that some other program wrote, or that was written for another offset, marks nothing as finished. */
    public static FinishedOffsets decode(OffsetAndMetadata commit) {
        Matcher parts = FORMAT.matcher(commit.metadata());
        if (!parts.matches() || !parts.group(1).equals(Long.toString(commit.offset()))) {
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

package kafkalab.benchmark.speed;

import java.nio.ByteBuffer;

/**
 * The start of every value: all that a handler needs to do its work and to check its place.
 *
 * @param id the record's number in the whole topic, from 0
 * @param sequence its number within its key, from 0
 * @param sentAt from {@link System#nanoTime}, which processes on one machine share
 */
record Stamp(int id, int key, int sequence, int workMicros, long sentAt) {
    static Stamp of(byte[] value) {
        ByteBuffer bytes = ByteBuffer.wrap(value);
        return new Stamp(bytes.getInt(), bytes.getInt(), bytes.getInt(), bytes.getInt(), bytes.getLong());
    }

    byte[] toValue(int size) {
        return ByteBuffer.allocate(size)
                .putInt(id)
                .putInt(key)
                .putInt(sequence)
                .putInt(workMicros)
                .putLong(sentAt)
                .array();
    }
}

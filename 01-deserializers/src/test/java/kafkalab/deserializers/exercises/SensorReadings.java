package kafkalab.deserializers.exercises;

import org.apache.kafka.common.serialization.Deserializer;

/**
 * Write a deserializer for the records that a thermometer sends. Its maker chose little-endian numbers: the low byte
 * comes first.
 *
 * <pre>
 * sensor   2 bytes, unsigned (0 to 65,535)
 * tenths   2 bytes, signed
 * length   1 byte, unsigned (0 to 255)
 * place    that many bytes of UTF-8
 *
 * 07 00 | d7 00 | 03 | 6c 61 62   is   Reading(7, 215, "lab")
 * </pre>
 *
 * Return null for null. Throw SerializationException for bytes that are not exactly one reading: too few, too many, or
 * a place that is not valid UTF-8.
 */
public class SensorReadings implements Deserializer<Reading> {
    @Override
    public Reading deserialize(String topic, byte[] data) {
        return new Reading(0, 0, "");
    }
}

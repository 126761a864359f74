package kafkalab.deserializers.solutions;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import kafkalab.deserializers.Utf8;
import kafkalab.deserializers.exercises.Reading;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

public class SensorReadings implements Deserializer<Reading> {
    private static final int FIXED_BYTES = 5;

    @Override
    public Reading deserialize(String topic, byte[] data) {
        if (data == null) {
            return null;
        }
        if (data.length < FIXED_BYTES) {
            throw new SerializationException("A reading has at least 5 bytes, not " + data.length);
        }
        ByteBuffer in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        int sensor = Short.toUnsignedInt(in.getShort());
        int tenths = in.getShort();
        int length = Byte.toUnsignedInt(in.get());
        if (length != in.remaining()) {
            throw new SerializationException("The place claims " + length + " bytes, and has " + in.remaining());
        }
        return new Reading(sensor, tenths, Utf8.decode(in).toString());
    }
}

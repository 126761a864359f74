package kafkalab.deserializers.solutions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import kafkalab.deserializers.exercises.Reading;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

public final class SensorReadingsAnswers {
    private SensorReadingsAnswers() {}

    @AlsoRight
    public static class WithShifts implements Deserializer<Reading> {
        @Override
        public Reading deserialize(String topic, byte[] data) {
            if (data == null) {
                return null;
            }
            if (data.length < 5 || data.length != 5 + (data[4] & 0xff)) {
                throw new SerializationException("Wrong size");
            }
            return new Reading(
                    sensor(data), (data[3] << 8) | (data[2] & 0xff), place(Arrays.copyOfRange(data, 5, data.length)));
        }

        int sensor(byte[] data) {
            return ((data[1] & 0xff) << 8) | (data[0] & 0xff);
        }

        String place(byte[] text) {
            String place = new String(text, UTF_8);
            if (!Arrays.equals(place.getBytes(UTF_8), text)) {
                throw new SerializationException("Not UTF-8");
            }
            return place;
        }
    }

    @Wrong("Wrong value for the example")
    public static class BigEndian extends WithShifts {
        @Override
        int sensor(byte[] data) {
            return ByteBuffer.wrap(data).getChar();
        }
    }

    @Wrong("a sensor above 32,767")
    public static class SignedSensor extends WithShifts {
        @Override
        int sensor(byte[] data) {
            return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).getShort();
        }
    }

    @Wrong("a place that is not UTF-8")
    public static class ReplacesBadText extends WithShifts {
        @Override
        String place(byte[] text) {
            return new String(text, UTF_8);
        }
    }
}

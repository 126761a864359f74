package kafkalab.deserializers.solutions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import kafkalab.deserializers.exercises.Payment;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

public final class SecondVersionAnswers {
    private SecondVersionAnswers() {}

    /** Rewrites an old record as a new one, so that there is one layout to read. */
    @AlsoRight
    public static class UpgradesFirst implements Deserializer<Payment> {
        @Override
        public Payment deserialize(String topic, byte[] data) {
            if (data == null) {
                return null;
            }
            byte[] latest = isOld(data) ? upgraded(data) : data;
            if (!isNew(latest) || !new String(latest, 9, 3, UTF_8).matches("[A-Z]{3}")) {
                throw new SerializationException("Not a payment");
            }
            return new Payment(ByteBuffer.wrap(latest).getLong(1), new String(latest, 9, 3, UTF_8));
        }

        boolean isOld(byte[] data) {
            return data.length == 5 && data[0] == 1;
        }

        boolean isNew(byte[] data) {
            return data.length == 12 && data[0] == 2;
        }

        private static byte[] upgraded(byte[] old) {
            return ByteBuffer.allocate(12)
                    .put((byte) 2)
                    .putLong(ByteBuffer.wrap(old).getInt(1))
                    .put("EUR".getBytes(UTF_8))
                    .array();
        }
    }

    @Wrong("You refused a version 1 payment")
    public static class ForgetsTheOldRecords extends UpgradesFirst {
        @Override
        boolean isOld(byte[] data) {
            return false;
        }
    }

    @Wrong("version 3")
    public static class TrustsTheFuture extends UpgradesFirst {
        @Override
        boolean isNew(byte[] data) {
            return data.length == 12 && data[0] >= 2;
        }
    }

    @Wrong("version 0")
    public static class GoesByLength extends UpgradesFirst {
        @Override
        boolean isOld(byte[] data) {
            return data.length == 5;
        }
    }
}

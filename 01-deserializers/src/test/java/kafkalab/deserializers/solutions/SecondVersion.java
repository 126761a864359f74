package kafkalab.deserializers.solutions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import kafkalab.deserializers.exercises.Payment;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

public class SecondVersion implements Deserializer<Payment> {
    @Override
    public Payment deserialize(String topic, byte[] data) {
        if (data == null) {
            return null;
        }
        if (data.length == 0) {
            throw new SerializationException("The payment is empty");
        }
        return switch (data[0]) {
            case 1 -> new Payment(sized(data, 5).getInt(1), "EUR");
            case 2 -> new Payment(sized(data, 12).getLong(1), currency(data));
            default -> throw new SerializationException("Unknown payment version " + data[0]);
        };
    }

    private static ByteBuffer sized(byte[] data, int length) {
        if (data.length != length) {
            throw new SerializationException("Version " + data[0] + " has " + length + " bytes, not " + data.length);
        }
        return ByteBuffer.wrap(data);
    }

    private static String currency(byte[] data) {
        String code = new String(data, 9, 3, UTF_8);
        if (!code.matches("[A-Z]{3}")) {
            throw new SerializationException("The currency is not three capital letters: " + code);
        }
        return code;
    }
}

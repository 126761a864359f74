package kafkalab.deserializers.solutions;

import java.nio.ByteBuffer;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.exercises.Stock;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Bytes;

public final class NotADeleteAnswers {
    private NotADeleteAnswers() {}

    /** Leaves the ByteBuffer method to Kafka, whose default copies the bytes. */
    @AlsoRight
    public static class OnlyTheArrayMethod implements Deserializer<Stock> {
        private final JsonDeserializer<Long> json = new JsonDeserializer<>(Long.class);

        @Override
        public Stock deserialize(String topic, byte[] data) {
            try {
                return data == null ? null : new Stock.Count(json.deserialize(topic, data));
            } catch (SerializationException e) {
                return unreadable(data);
            }
        }

        Stock unreadable(byte[] data) {
            return new Stock.Unreadable(Bytes.wrap(data));
        }
    }

    @Wrong("removes the product")
    public static class EmptyIsNull extends OnlyTheArrayMethod {
        @Override
        Stock unreadable(byte[] data) {
            return data.length == 0 ? null : super.unreadable(data);
        }
    }

    @Wrong("is no count")
    public static class BadIsZero extends OnlyTheArrayMethod {
        @Override
        Stock unreadable(byte[] data) {
            return new Stock.Count(0);
        }
    }

    @Wrong("that are not the same")
    @SuppressWarnings("ByteBufferBackingArray")
    public static class KeepsTheFetchBuffer extends OnlyTheArrayMethod {
        @Override
        public Stock deserialize(String topic, Headers headers, ByteBuffer data) {
            Stock stock = super.deserialize(topic, headers, data);
            return stock instanceof Stock.Unreadable ? unreadable(data.array()) : stock;
        }
    }
}

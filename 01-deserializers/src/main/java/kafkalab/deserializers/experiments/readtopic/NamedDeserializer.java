package kafkalab.deserializers.experiments.readtopic;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.Utf8;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.LabException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The deserializer that a user named for keys or for values. */
final class NamedDeserializer implements AutoCloseable {
    static final String NAMES =
            "Text (strict UTF-8), Json, Order, one of Kafka's such as Long or ByteArray, or a class name";

    private static final List<String> PACKAGES =
            List.of("org.apache.kafka.common.serialization.", "kafkalab.deserializers.");
    private static final int LONGEST_TEXT = 1_000;

    /** A key or value as it is shown: decoded, or else as bytes with the reason. */
    record Shown(String text, boolean decoded) {}

    private final Deserializer<?> deserializer;

    NamedDeserializer(String name, Map<String, String> properties, boolean isKey) {
        Map<String, Object> settings = new HashMap<>(properties);
        settings.putIfAbsent(JsonDeserializer.KEY_TYPE_CONFIG, JsonNode.class);
        settings.putIfAbsent(JsonDeserializer.VALUE_TYPE_CONFIG, JsonNode.class);
        try {
            deserializer = create(name.strip());
            deserializer.configure(settings, isKey);
        } catch (ClassNotFoundException e) {
            throw new LabException("There is no deserializer \"" + name + "\". Name " + NAMES
                    + ". A class of your own also needs --class-path.");
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            throw new LabException("Cannot use " + name + " as a deserializer: " + LabException.rootCause(e), e);
        }
    }

    private static Deserializer<?> create(String name) throws ReflectiveOperationException {
        if (name.equals("Text")) {
            return (topic, data) -> Utf8.decode(ByteBuffer.wrap(data));
        }
        String simpleName = name.endsWith("Deserializer") ? name : name + "Deserializer";
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        String className = PACKAGES.stream()
                .map(prefix -> prefix + simpleName)
                .filter(candidate -> loader.getResource(candidate.replace('.', '/') + ".class") != null)
                .findFirst()
                .orElse(name);
        Class<?> type = loader.loadClass(className);
        if (!Deserializer.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException("it does not implement Deserializer");
        }
        return (Deserializer<?>) type.getConstructor().newInstance();
    }

    Shown show(ConsumerRecord<?, ?> record, byte @Nullable [] data) {
        if (data == null) {
            return new Shown("null", true); // A consumer does not pass null to a deserializer either.
        }
        try {
            Object value = deserializer.deserialize(record.topic(), record.headers(), ByteBuffer.wrap(data));
            return new Shown(shortened(value instanceof CharSequence ? "\"" + value + "\"" : Hex.show(value)), true);
        } catch (RuntimeException e) {
            String reason = e.getMessage() == null ? e.toString() : e.getMessage();
            return new Shown("UNDECODABLE " + Hex.show(data) + ": " + shortened(reason), false);
        }
    }

    private static String shortened(String text) {
        return text.length() <= LONGEST_TEXT
                ? text
                : text.substring(0, LONGEST_TEXT) + "... (" + text.length() + " characters)";
    }

    @Override
    public void close() {
        deserializer.close();
    }
}

package kafkalab.scalaera.shared;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import kafkalab.support.LabException;

/** A request or a reply as one line. Java serialization suits a private pipe, and never a Kafka record. */
public final class MessageLine {
    public static final String PREFIX = "message ";

    private static final ObjectInputFilter OWN_TYPES =
            ObjectInputFilter.Config.createFilter(MessageLine.class.getPackageName() + ".*;java.base/*;!*");

    private MessageLine() {}

    public static String format(Serializable message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return PREFIX + Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** Takes the line without its prefix. */
    public static Object parse(String rest) {
        try (var in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(rest)))) {
            in.setObjectInputFilter(OWN_TYPES);
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new LabException(
                    "Cannot read a message to or from Kafka 1.1.1's JVM. Build the whole lab again: " + e, e);
        }
    }
}

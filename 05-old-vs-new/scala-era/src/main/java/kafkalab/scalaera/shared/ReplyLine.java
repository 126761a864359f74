package kafkalab.scalaera.shared;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import kafkalab.support.LabException;

/** A reply as one line of the child's output. Java serialization suits a private pipe, and never a Kafka record. */
public final class ReplyLine {
    public static final String PREFIX = "reply ";

    private static final ObjectInputFilter OWN_TYPES =
            ObjectInputFilter.Config.createFilter(ReplyLine.class.getPackageName() + ".*;java.base/*;!*");

    private ReplyLine() {}

    public static String format(Reply reply) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return PREFIX + Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** Takes the line without its prefix. */
    public static Reply parse(String rest) {
        try (var in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(rest)))) {
            in.setObjectInputFilter(OWN_TYPES);
            return (Reply) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new LabException("Cannot read a reply from Kafka 1.1.1's JVM. Build the whole lab again: " + e, e);
        }
    }
}

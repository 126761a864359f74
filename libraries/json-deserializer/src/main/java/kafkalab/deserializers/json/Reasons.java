package kafkalab.deserializers.json;

import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;

/** Says why bytes are not the JSON that was expected, and where. */
public final class Reasons {
    private static final int LONGEST = 300;
    private static final int FRAME_BYTES = 5;

    /** Jackson's advice to change a setting, which a user of JsonDeserializer cannot follow. */
    private static final Pattern ADVICE = Pattern.compile(
            " \\((?:but (?:could|might)|for \\w+ starting at|(?:set|disable) `?Deser|start marker|index \\d"
                    + "|not recognized as one|bound as|consider enabling).*|: (?:enable `|disable Deser).*|, from `StreamRead[^`]*`");

    private Reasons() {}

    public static String explain(RuntimeException failure, ByteBuffer data) {
        ByteBuffer bytes = data.slice();
        // No JSON starts with a zero byte. Confluent's serializers write one, and then a 4-byte schema id.
        if (bytes.remaining() >= FRAME_BYTES && bytes.getShort(0) == 0 && bytes.getInt(1) > 0) {
            return "This looks like Schema Registry framing, with schema id " + bytes.getInt(1)
                    + ". Use the registry's deserializer";
        }
        if (bytes.remaining() >= 2 && looksLikeUtf16(bytes.get(0), bytes.get(1))) {
            return "This looks like UTF-16 or binary data, and JSON has to be UTF-8";
        }
        return of(failure) + (failure instanceof JacksonException json ? place(json) : "");
    }

    private static boolean looksLikeUtf16(byte first, byte second) {
        return first == 0 || second == 0 || first == (byte) 0xff || first == (byte) 0xfe;
    }

    static String of(RuntimeException failure) {
        String message = failure instanceof JacksonException json ? json.getOriginalMessage() : failure.getMessage();
        return ADVICE.matcher(shortened(String.valueOf(message))).replaceAll("");
    }

    private static String place(JacksonException failure) {
        StringBuilder path = new StringBuilder();
        for (JacksonException.Reference step : failure.getPath()) {
            path.append(step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName());
        }
        if (!path.isEmpty()) {
            return " (at $" + shortened(path.toString()) + ")";
        }
        TokenStreamLocation at = failure.getLocation();
        return at == null || at.getLineNr() < 1
                ? ""
                : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
    }

    private static String shortened(String text) {
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    }
}

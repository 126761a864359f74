package kafkalab.deserializers.json;

import java.util.Collection;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/** Refuses an array that would lose elements as a set, and an object that would lose entries as a map. */
final class NoRepeats extends DelegatingDeserializer {
    NoRepeats(ValueDeserializer<?> reader) {
        super(reader);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
        return new NoRepeats(reader);
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
        TokenStreamContext written = in.streamReadContext();
        Object read = super.deserialize(in, context);
        if (read instanceof Collection<?> set && set.size() < written.getEntryCount()) {
            return context.reportInputMismatch(this, "The array repeats an element, which a Set would drop");
        }
        if (read instanceof Map<?, ?> map && map.size() < written.getEntryCount()) {
            return context.reportInputMismatch(this, "Two keys mean the same constant, one of which a Map would drop");
        }
        return read;
    }
}

package kafkalab.deserializers.json;

import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/** A class that is written as one double. Jackson would pass that to its constructor without the reader for doubles. */
final class WrappedDouble extends DelegatingDeserializer {
    WrappedDouble(ValueDeserializer<?> reader) {
        super(reader);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
        return new WrappedDouble(reader);
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
        return in.hasToken(JsonToken.VALUE_NUMBER_FLOAT) || ExactNumbers.isNotFinite(in)
                ? ((ValueInstantiator.Gettable) _delegatee)
                        .getValueInstantiator()
                        .createFromDouble(context, ExactNumbers.toDouble(in))
                : super.deserialize(in, context);
    }
}

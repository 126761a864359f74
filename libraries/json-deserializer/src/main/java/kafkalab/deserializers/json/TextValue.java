package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Currency;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.module.SimpleModule;

/**
 * A value that JSON carries as a string, read by the JDK's own parser. Jackson's readers guess whether a number means
 * seconds or milliseconds, move an offset to UTC, and drop the time from a date.
 */
final class TextValue<T> extends StdScalarDeserializer<T> {
    private static final Pattern BARE_OFFSET = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");
    private static final String MOMENT = "a time with a zone, such as \"2030-01-31T09:30:00Z\"";

    private final Class<T> type;
    private final String form;
    private final Function<String, T> parse;

    private TextValue(Class<T> type, String form, Function<String, T> parse) {
        super(type);
        this.type = type;
        this.form = form;
        this.parse = parse;
    }

    static void addTo(SimpleModule module) {
        List.<TextValue<?>>of(
                        trimmed(Instant.class, MOMENT, TextValue::instant),
                        trimmed(OffsetDateTime.class, MOMENT, text -> OffsetDateTime.parse(iso(text))),
                        trimmed(ZonedDateTime.class, MOMENT, text -> ZonedDateTime.parse(iso(text))),
                        trimmed(
                                LocalDateTime.class,
                                "a time such as \"2030-01-31T09:30:00\"",
                                text -> LocalDateTime.parse(iso(text))),
                        trimmed(LocalDate.class, "a date such as \"2030-01-31\"", LocalDate::parse),
                        trimmed(LocalTime.class, "a time such as \"09:30:00\"", LocalTime::parse),
                        trimmed(OffsetTime.class, "a time such as \"09:30:00+01:00\"", OffsetTime::parse),
                        trimmed(YearMonth.class, "a month such as \"2030-01\"", YearMonth::parse),
                        trimmed(Month.class, "a month such as \"JANUARY\"", Month::valueOf),
                        trimmed(Duration.class, "a duration such as \"PT90S\"", Duration::parse),
                        trimmed(Period.class, "a period such as \"P3D\"", Period::parse),
                        trimmed(ZoneId.class, "a zone such as \"Europe/Paris\"", ZoneId::of),
                        trimmed(Currency.class, "a currency such as \"EUR\"", Currency::getInstance),
                        trimmed(URI.class, "a URI", URI::create),
                        trimmed(UUID.class, "a UUID of 36 characters", TextValue::uuid),
                        trimmed(byte[].class, "a string in Base64", Base64.getDecoder()::decode),
                        new TextValue<>(char.class, "a string of one character", TextValue::character),
                        new TextValue<>(Character.class, "a string of one character", TextValue::character))
                .forEach(value -> value.register(module));
    }

    private static <T> TextValue<T> trimmed(Class<T> type, String form, Function<String, T> parse) {
        return new TextValue<>(type, form, text -> parse.apply(text.strip()));
    }

    private void register(SimpleModule module) {
        module.addDeserializer(type, this);
    }

    @Override
    public T deserialize(JsonParser in, DeserializationContext context) {
        if (!in.hasToken(JsonToken.VALUE_STRING)) {
            String found = JsonToken.valueDescFor(in.currentToken());
            return context.reportInputMismatch(type, "Expected %s, not %s", form, found);
        }
        try {
            return parse.apply(in.getString());
        } catch (DateTimeException | IllegalArgumentException e) {
            return context.reportInputMismatch(type, "Expected %s, not \"%.80s\"", form, in.getString());
        }
    }

    @Override
    public Object getNullValue(DeserializationContext context) {
        return type.isPrimitive()
                ? context.reportInputMismatch(type, "Expected %s, not null", form)
                : super.getNullValue(context);
    }

    /** To ignore a pattern such as yyyy-dd-MM would swap day and month, and to ignore a shape would fail each record. */
    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty field) {
        JsonFormat.Value format = findFormatOverrides(context, field, type);
        Shape shape = format.getShape();
        if (format.hasPattern() || (!type.isEnum() && (shape.isNumeric() || shape.isStructured()))) {
            throw new IllegalArgumentException(
                    (format.hasPattern() ? "@JsonFormat patterns are" : "@JsonFormat(shape = " + shape + ") is")
                            + " not supported. Give the field its own reader with @JsonDeserialize");
        }
        return this;
    }

    /** The first and the last Instant are a year beyond what any other class can hold. */
    private static Instant instant(String text) {
        return text.startsWith("1000000000-", 1)
                ? Instant.parse(text)
                : OffsetDateTime.parse(iso(text)).toInstant();
    }

    /** Two spellings that mean one thing only: a space for the T, as SQL writes, and an offset such as +0100. */
    private static String iso(String time) {
        return BARE_OFFSET.matcher(time.replace(' ', 'T')).replaceFirst("$1:$2");
    }

    /** The JDK would pad "1-2-3-4-5" with zeros, and cut a group that is too long. */
    private static UUID uuid(String text) {
        UUID id = UUID.fromString(text);
        if (!id.toString().equalsIgnoreCase(text)) {
            throw new IllegalArgumentException(text);
        }
        return id;
    }

    private static Character character(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException(text);
        }
        return text.charAt(0);
    }
}

package kafkalab.deserializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import java.net.InetAddress;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A type whose ordinary records would fail or be misread is refused before the first record, wherever it sits. */
@SuppressWarnings({"unused", "JavaUtilDate", "ClassCanBeStatic", "ArrayRecordComponent"})
class JsonUnfitTypesTest {
    record NamesAClass(Class<?> type) {}

    record NamesAHost(List<InetAddress> hosts) {}

    record LooseDate(Optional<Date> at) {}

    record OddKeys(Map<Double, String> names) {}

    record Unsortable(SortedSet<Purchase> purchases) {}

    record DayFirst(@JsonFormat(pattern = "yyyy-dd-MM") LocalDate day) {}

    record DayAsArray(@JsonFormat(shape = Shape.ARRAY) LocalDate day) {}

    record TimeAsNumber(@JsonFormat(shape = Shape.NUMBER) Instant at) {}

    record TypedByClass(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object payload) {}

    interface Figure {}

    record Drawing(List<Figure> figures) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    interface NoSubtypes {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes({@JsonSubTypes.Type(Shipped.class), @JsonSubTypes.Type(Paid.class)})
    interface Event {}

    record Shipped(Date at) implements Event {}

    record Paid(long cents) implements Event {}

    record Envelope(Map<String, Event> events) {}

    static final class Bean {
        public long cents;
    }

    static class PrivateFields {
        private String id;
        private long cents;
    }

    static final class Inherited extends PrivateFields {}

    static final class NoCreator {
        NoCreator(String id, long cents) {}
    }

    record HoldsNoCreator(Optional<NoCreator> inner) {}

    static final class OneArgument {
        private final String code;

        public OneArgument(String code) {
            this.code = code;
        }

        public String getCode() {
            return code;
        }
    }

    record OnlyWritten(long euros, long cents) {
        @JsonValue
        String text() {
            return euros + "." + cents;
        }
    }

    final class Inner {}

    record Raw(@JsonRawValue String json) {}

    record Injected(@JacksonInject String region) {}

    record Child(@JsonBackReference Purchase parent) {}

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    record Linked(List<Linked> next) {}

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    record OwnDefaults(int retries) {
        OwnDefaults() {
            this(3);
        }
    }

    record ZeroOrNull(
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) Integer count) {}

    record MaybeFlat(@JsonUnwrapped @Nullable Purchase purchase) {}

    record Trimmed(@JsonIgnoreProperties("cents") Purchase purchase) {}

    static final class Stamped {
        private final long id;
        private final Instant created = Instant.now();

        @JsonCreator
        Stamped(@JsonProperty("id") long id) {
            this.id = id;
        }
    }

    record InHex(
            @JsonFormat(shape = Shape.STRING, radix = 16) int count) {}

    record Packed(@JsonFormat(shape = Shape.BINARY) float[] vector) {}

    record OneOrMany(
            @JsonFormat(with = JsonFormat.Feature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED)
            List<String> tags) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    sealed interface Typed {}

    record KnowsItsType(String type) implements Typed {}

    static final class Bounded extends ArrayList<String> {
        Bounded(int most) {}
    }

    record Filtered(
            @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = Object.class)
            int count) {}

    enum SameLabel {
        A,
        B;

        @Override
        public String toString() {
            return "label";
        }
    }

    enum Swapped {
        LEFT,
        RIGHT;

        @Override
        public String toString() {
            return this == LEFT ? "RIGHT" : "LEFT";
        }
    }

    @JsonFormat(shape = Shape.OBJECT)
    enum AsObject {
        A;

        public int getCode() {
            return 1;
        }
    }

    static Stream<Arguments> unfitTypes() {
        return Stream.of(
                arguments(NamesAClass.class, "java.lang.Class is not a supported field type"),
                arguments(NamesAHost.class, "java.net.InetAddress is not a supported field type"),
                arguments(LooseDate.class, "java.util.Date is not a supported field type"),
                arguments(OddKeys.class, "java.lang.Double is not a supported map key"),
                arguments(Unsortable.class, "Purchase is not Comparable"),
                arguments(DayFirst.class, "@JsonFormat patterns are not supported"),
                arguments(DayAsArray.class, "@JsonFormat(shape = ARRAY) is not supported"),
                arguments(TimeAsNumber.class, "@JsonFormat(shape = NUMBER) is not supported"),
                arguments(TypedByClass.class, "lets a record name a class"),
                arguments(Figure.class, "abstract types"),
                arguments(Drawing.class, "Figure has no subtype"),
                arguments(NoSubtypes.class, "NoSubtypes has no subtype"),
                arguments(Event.class, "java.util.Date is not a supported field type"),
                arguments(Envelope.class, "java.util.Date is not a supported field type"),
                arguments(Bean.class, "cents of Bean is not set by a constructor"),
                arguments(PrivateFields.class, "id of PrivateFields is not set by a constructor"),
                arguments(Inherited.class, "id of Inherited is not set by a constructor"),
                arguments(HoldsNoCreator.class, "NoCreator has no constructor"),
                arguments(OneArgument.class, "OneArgument has no constructor"),
                arguments(OnlyWritten.class, "OnlyWritten is written as its @JsonValue"),
                arguments(Inner.class, "Inner has no constructor"),
                arguments(Raw.class, "@JsonRawValue"),
                arguments(Injected.class, "@JacksonInject"),
                arguments(Child.class, "back-reference"),
                arguments(Linked.class, "@JsonIdentityInfo"),
                arguments(OwnDefaults.class, "retries of OwnDefaults is left out"),
                arguments(ZeroOrNull.class, "count of ZeroOrNull is left out"),
                arguments(MaybeFlat.class, "Do not unwrap it"),
                arguments(Trimmed.class, "hides fields that its type requires"),
                arguments(Stamped.class, "created of Stamped is not set by a constructor"),
                arguments(InHex.class, "count of InHex has a @JsonFormat"),
                arguments(Packed.class, "vector of Packed has a @JsonFormat"),
                arguments(OneOrMany.class, "tags of OneOrMany has a @JsonFormat"),
                arguments(Typed.class, "Add visible = true"),
                arguments(Bounded.class, "Bounded needs a constructor"),
                arguments(Filtered.class, "count of Filtered is left out"),
                arguments(SameLabel.class, "\"label\" could be A or B"),
                arguments(Swapped.class, "could be RIGHT or LEFT"),
                arguments(AsObject.class, "AsObject is written as an object"));
    }

    @ParameterizedTest
    @MethodSource("unfitTypes")
    void isRefusedAtTheStartWithTheCause(Class<?> type, String cause) {
        assertThatThrownBy(() -> new JsonDeserializer<>(type))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aSubtypeIsNotRefusedForItsSibling() {
        assertThat(Json.read(Paid.class, "{\"@type\":\"JsonUnfitTypesTest$Paid\",\"cents\":1}"))
                .isEqualTo(new Paid(1));
    }

    static final class FromMillis extends ValueDeserializer<Date> {
        @Override
        public Date deserialize(JsonParser in, DeserializationContext context) {
            return new Date(in.getLongValue());
        }
    }

    record OwnReader(
            @JsonDeserialize(using = FromMillis.class) Date at) {}

    @Test
    void aReaderOfYourOwnMakesAnyTypeFit() {
        assertThat(Json.read(OwnReader.class, "{\"at\":5}").at()).hasTime(5);
    }
}

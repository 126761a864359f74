package kafkalab.deserializers;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;
import static kafkalab.deserializers.Json.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a field's declaration allows in records that another program wrote, and what it still does not. */
class JsonFieldsTest {
    /** Stands for Jakarta's, which marks the declaration and not the type. */
    interface Older {
        @Retention(RetentionPolicy.RUNTIME)
        @interface Nullable {}
    }

    record Loose(
            OptionalInt count,
            Optional<JsonNode> extra,
            @Nullable String note,
            @Older.Nullable Long total) {
        Loose {}
    }

    @Test
    void anOptionalOrNullableFieldMayBeMissingOrNull() {
        Loose empty = new Loose(OptionalInt.empty(), Optional.empty(), null, null);

        assertThat(read(Loose.class, "{}")).isEqualTo(empty);
        assertThat(read(Loose.class, "{\"count\":null,\"extra\":null,\"note\":null,\"total\":null}"))
                .isEqualTo(empty);
    }

    static final class Note {
        final String text;

        @JsonCreator
        Note(@JsonProperty("text") @Nullable String text) {
            this.text = text;
        }
    }

    @Test
    void soMayANullableParameterOfACreator() {
        assertThat(read(Note.class, "{}").text).isNull();
    }

    record Tags(
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> asked,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            List<String> nullable) {}

    @Test
    void theDeclarationDecidesBetweenEmptyAndNull() {
        assertThat(read(Tags.class, "{}")).isEqualTo(new Tags(List.of(), null));
    }

    record Insisted(@JsonProperty(required = true) @Nullable String id) {}

    record NullableInside(List<@Nullable String> id) {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record NeverEmpty(long id) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Overridden(
            @JsonInclude(JsonInclude.Include.ALWAYS) String id) {}

    record Flat(@JsonUnwrapped NeverEmpty inner) {}

    @ParameterizedTest
    @ValueSource(classes = {Insisted.class, NullableInside.class, NeverEmpty.class, Overridden.class, Flat.class})
    void aFieldThatIsAlwaysWrittenMayNotBeMissing(Class<?> type) {
        assertThatThrownBy(() -> read(type, "{}")).hasMessageContaining("Missing required creator property 'id'");
    }

    enum Status {
        @JsonAlias("SETTLED")
        PAID,
        @JsonEnumDefaultValue
        UNKNOWN;

        @Override
        public String toString() {
            return "is " + name();
        }
    }

    enum Code {
        OK,
        @JsonEnumDefaultValue
        OTHER;

        @JsonValue
        int number() {
            return this == OK ? 200 : 0;
        }
    }

    record Statuses(Set<Status> seen, Map<Status, Integer> counts) {}

    @Test
    void anEnumIsReadByNameThoughItOverridesToString() {
        assertThat(read(Status[].class, "[\"PAID\",\"is PAID\",\"SETTLED\"]")).containsOnly(Status.PAID);
    }

    @Test
    void aNewConstantIsReadAsTheDefault() {
        assertThat(read(Status.class, "\"REFUNDED\"")).isEqualTo(Status.UNKNOWN);
        assertThat(read(Code[].class, "[200,404]")).containsExactly(Code.OK, Code.OTHER);
        assertThat(read(Statuses.class, "{\"seen\":[\"NEW\",\"NEWER\"],\"counts\":{\"PAID\":1,\"NEW\":2}}"))
                .isEqualTo(new Statuses(Set.of(Status.UNKNOWN), Map.of(Status.PAID, 1, Status.UNKNOWN, 2)));
        assertThatThrownBy(() -> read(Status.class, "0")).hasMessageContaining("number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"NEW\":1,\"NEWER\":2", "\"PAID\":1,\"is PAID\":2"})
    void twoKeysThatMeanOneConstantAreRefused(String entries) {
        assertThatThrownBy(() -> read(Statuses.class, "{\"seen\":[],\"counts\":{" + entries + "}}"))
                .hasMessageContaining("which a Map would drop");
    }

    record Ratio(@JsonValue double value) {}

    @Test
    void aClassThatIsWrittenAsOneDoubleIsReadLikeADouble() {
        assertThat(read(Ratio[].class, "[0.5,2,\"NaN\"]"))
                .containsExactly(new Ratio(0.5), new Ratio(2), new Ratio(Double.NaN));
        assertThatThrownBy(() -> read(Ratio.class, "1e999")).hasMessageContaining("would become Infinity");
    }

    record Quoted(@JsonFormat(shape = STRING) long id) {}

    @Test
    void aQuotedNumberMayAlsoComeBare() {
        assertThat(read(Quoted.class, "{\"id\":\"9007199254740993\"}").id()).isEqualTo(9007199254740993L);
        assertThat(read(Quoted.class, "{\"id\":5}").id()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "null", "1.5", "1 2", "1,000", "9223372036854775808", "true", "[1]", "x"})
    void aQuotedNumberIsAsExactAsABareOne(String text) {
        assertThatThrownBy(() -> read(Quoted.class, "{\"id\":\"" + text + "\"}"))
                .hasMessageContaining("(at $.id)");
    }
}

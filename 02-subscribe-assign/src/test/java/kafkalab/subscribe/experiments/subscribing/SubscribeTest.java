package kafkalab.subscribe.experiments.subscribing;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.common.errors.InvalidGroupIdException;
import org.junit.jupiter.api.Test;

@LabTest
class SubscribeTest {
    private static final List<String> ONLY_HYPHENS = List.of("superz", "superz-", "superz--");

    @BothProtocols
    @Claim({"subscribe-collection", "subscribe-last-wins"})
    void aSecondListReplacesTheFirstAtTheNextPoll(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SubscribeList(mode), lab, "[refunds]: the second call replaced the first");

        assertThat(seen.beforePoll()).isEmpty();
        assertThat(seen.firstRead()).containsExactly("orders", "payments");
        assertThat(seen.afterSecondCall()).containsExactly("orders", "payments");
        assertThat(seen.atEnd()).containsExactly("refunds");
    }

    @BothProtocols
    @Claim("subscribe-last-wins")
    void aSecondPatternReplacesTheFirst(GroupMode mode, Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(List.of("orders", "refunds"));
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(Pattern.compile(topics.prefixed("o.*")));
            assertThat(topics.sourcesOf(Polling.nextBatch(() -> consumer.poll(TIMEOUT))))
                    .containsExactly("orders");

            consumer.subscribe(Pattern.compile(topics.prefixed("r.*")));
            assertThat(topics.sourcesOf(Polling.nextBatch(() -> consumer.poll(TIMEOUT))))
                    .containsExactly("refunds");
            assertThat(topics.topicsOf(consumer.assignment())).containsExactly("refunds");
        }
    }

    @Test
    @Claim({"subscribe-overloads", "assign-no-listener"})
    void subscribeHasSixFormsAndAssignHasOneWithNoListener() {
        assertThat(parametersOf("subscribe"))
                .containsExactlyInAnyOrder(
                        List.of(Collection.class),
                        List.of(Collection.class, ConsumerRebalanceListener.class),
                        List.of(Pattern.class),
                        List.of(Pattern.class, ConsumerRebalanceListener.class),
                        List.of(SubscriptionPattern.class),
                        List.of(SubscriptionPattern.class, ConsumerRebalanceListener.class));
        assertThat(parametersOf("assign")).containsExactly(List.of(Collection.class));
    }

    private static Stream<List<Class<?>>> parametersOf(String name) {
        return Arrays.stream(KafkaConsumer.class.getMethods())
                .filter(method -> method.getName().equals(name))
                .map(method -> List.of(method.getParameterTypes()));
    }

    @BothProtocols
    @Claim({"subscribe-auto-assigns", "empty-subscribe-unsubscribes"})
    void subscribeNeedsAGroupIdEvenForAnEmptyList(GroupMode mode, Lab lab) {
        Map<String, Object> config = lab.consumerSettings().mode(mode).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            List<String> topics = List.of(lab.topics().name("orders"));

            assertThatThrownBy(() -> consumer.subscribe(topics)).isInstanceOf(InvalidGroupIdException.class);
            assertThatThrownBy(() -> consumer.subscribe(List.of())).isInstanceOf(InvalidGroupIdException.class);
        }
    }

    @BothProtocols
    @Claim({"pattern-subscribe", "pattern-superz-star"})
    void aStarRepeatsTheHyphenAndIsNoWildcard(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SubscribePattern(mode), lab, "superz-* misses [superz-1, superz-orders]");

        assertThat(seen.star()).isEqualTo(ONLY_HYPHENS);
        assertThat(seen.dotStar()).containsExactly("superz-", "superz--", "superz-1", "superz-orders");
    }

    @Test
    @Claim("pattern-superz-star")
    void theBrokerReadsTheStarInTheSameWay(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(SubscribePattern.TOPICS);
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.KIP_848)
                .group(lab.group("star"))
                .toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(new SubscriptionPattern(topics.prefixed("superz-*")));

            assertThat(topics.sourcesOf(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT))))
                    .isEqualTo(ONLY_HYPHENS);
        }
    }

    @Test
    @Claim("pattern-subscribe")
    void aBrokerPatternNeedsKip848AndHasNoLookahead(Lab lab) {
        var seen = Narrated.run(new BrokerPattern(), lab, "Lookahead is refused, and the classic protocol is refused");

        assertThat(seen.read()).containsExactly("orders-eu", "orders-us");
        assertThat(seen.subscription()).isEmpty();
        assertThat(seen.withLookahead().toString()).startsWith("InvalidRegularExpression");
        assertThat(seen.underClassic().toString())
                .startsWith("UnsupportedOperationException")
                .contains("CLASSIC");
    }

    @BothProtocols
    @Claim("pattern-new-topics")
    void aNewTopicIsFoundOnlyAtAMetadataRefresh(GroupMode mode, Lab lab) {
        var seen = Narrated.run(
                new NewTopics(mode), lab, "The default one found 0 before its next metadata refresh, and 2 after it");

        assertThat(seen.quick())
                .containsExactly("orders-asia", "orders-eu", "orders-us")
                .isEqualTo(seen.usualRefreshed());
        assertThat(seen.usual()).containsExactly("orders-eu");
    }

    /** It takes 10 s: the broker matches a group's patterns no more often than that. */
    @Test
    @Claim("pattern-new-topics")
    void aBrokerPatternFindsANewTopicWithTheDefaultMetadataAge(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(List.of("orders-eu"));
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.KIP_848)
                .group(lab.group("shop"))
                .toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(new SubscriptionPattern(topics.prefixed("orders-.*")));
            Polling.nextBatch(() -> consumer.poll(TIMEOUT));

            topics.create(List.of("orders-us"));

            assertThat(topics.sourcesOf(Polling.nextBatch(() -> consumer.poll(TIMEOUT))))
                    .containsExactly("orders-us");
        }
    }
}

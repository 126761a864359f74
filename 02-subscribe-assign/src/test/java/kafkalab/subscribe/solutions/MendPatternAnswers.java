package kafkalab.subscribe.solutions;

import java.util.regex.Pattern;
import kafkalab.subscribe.exercises.MendPatternExercise;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

final class MendPatternAnswers {
    private MendPatternAnswers() {}

    @AlsoRight
    public static class DotsInBrackets implements MendPatternExercise.OrderTopics {
        @Override
        public Pattern of(String shop) {
            return Pattern.compile("^" + shop.replace(".", "[.]") + "[.]orders[.][a-z][a-z]$");
        }
    }

    @Wrong("also matches acme.orders-eu")
    public static class BareDots implements MendPatternExercise.OrderTopics {
        @Override
        public Pattern of(String shop) {
            return Pattern.compile(shop + ".orders.[a-z]{2}");
        }
    }

    @Wrong("also matches acme-co.orders.eu")
    public static class UnquotedShop implements MendPatternExercise.OrderTopics {
        @Override
        public Pattern of(String shop) {
            return Pattern.compile(shop + "\\.orders\\.[a-z]{2}");
        }
    }

    @Wrong("misses acme.orders.nz")
    public static class KnownRegions implements MendPatternExercise.OrderTopics {
        @Override
        public Pattern of(String shop) {
            return Pattern.compile(Pattern.quote(shop) + "\\.orders\\.(eu|us)");
        }
    }
}

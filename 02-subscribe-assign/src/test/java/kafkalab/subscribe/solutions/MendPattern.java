package kafkalab.subscribe.solutions;

import java.util.regex.Pattern;
import kafkalab.subscribe.exercises.MendPatternExercise;

public class MendPattern implements MendPatternExercise.OrderTopics {
    @Override
    public Pattern of(String shop) {
        return Pattern.compile(Pattern.quote(shop + ".orders.") + "[a-z]{2}");
    }
}

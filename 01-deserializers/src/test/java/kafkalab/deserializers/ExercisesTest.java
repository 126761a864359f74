package kafkalab.deserializers;

import java.util.stream.Stream;
import kafkalab.support.exercise.KnownAnswers;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ExercisesTest {
    @TestFactory
    Stream<DynamicNode> theChecksTellRightFromWrong() {
        return KnownAnswers.tests(ExercisesTest.class);
    }
}

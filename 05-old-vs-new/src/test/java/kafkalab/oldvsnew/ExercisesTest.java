package kafkalab.oldvsnew;

import java.util.stream.Stream;
import kafkalab.support.exercise.Grader;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ExercisesTest {
    @TestFactory
    Stream<DynamicNode> theChecksTellRightFromWrong() {
        return Grader.tests(ExercisesTest.class);
    }
}

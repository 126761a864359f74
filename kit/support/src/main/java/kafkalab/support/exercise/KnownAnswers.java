package kafkalab.support.exercise;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kafkalab.support.Skipped;
import org.junit.jupiter.api.DynamicNode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/** Tests the exercises themselves: each must pass its right answers, and fail its wrong ones for the right reason. */
public final class KnownAnswers {
    private KnownAnswers() {}

    /** A test for each known answer to each exercise in the {@code exercises} package beside this class. */
    public static Stream<DynamicNode> tests(Class<?> lessonTest) {
        String lesson = lessonTest.getPackageName();
        List<Class<?>> exercises = ReflectionSupport.findAllClassesInPackage(
                lesson + ".exercises", type -> type.isAnnotationPresent(Exercise.class), name -> true);
        assertFalse(exercises.isEmpty(), "There are no exercises in " + lesson);
        return exercises.stream()
                .flatMap(exercise -> answers(exercise, lesson + ".solutions").stream()
                        .map(answer -> dynamicTest(label(exercise, answer), () -> grade(exercise, answer))));
    }

    /** For the starter {@code X}: the reference solution {@code X}, and the marked classes in {@code XAnswers}. */
    private static List<Class<?>> answers(Class<?> exercise, String solutions) {
        String reference = solutions + "."
                + exercise.getAnnotation(Exercise.class).starter().getSimpleName();
        Class<?> others = load(reference + "Answers");
        List<Class<?>> alsoRight = marked(others, AlsoRight.class);
        List<Class<?>> wrong = marked(others, Wrong.class);
        assertFalse(alsoRight.isEmpty(), others.getSimpleName() + " needs an @AlsoRight answer");
        assertTrue(wrong.size() >= 2, others.getSimpleName() + " needs two @Wrong answers");
        List<Class<?>> answers = new ArrayList<>(List.of(load(reference)));
        answers.addAll(alsoRight);
        answers.addAll(wrong);
        return answers;
    }

    private static List<Class<?>> marked(Class<?> holder, Class<? extends Annotation> mark) {
        return Stream.of(holder.getDeclaredClasses())
                .filter(answer -> answer.isAnnotationPresent(mark))
                .toList();
    }

    private static Class<?> load(String name) {
        return ReflectionSupport.tryToLoadClass(name)
                .getOrThrow(e -> new IllegalStateException(name + " is missing", e));
    }

    private static void grade(Class<?> exercise, Class<?> answer) {
        Optional<Throwable> failure;
        try {
            failure = Grading.ofAnswer(exercise, answer);
        } catch (Skipped e) {
            throw new TestAbortedException(e.getMessage());
        }
        Wrong wrong = answer.getAnnotation(Wrong.class);
        if (wrong == null) {
            failure.ifPresent(cause -> fail(label(exercise, answer) + ", but it said: " + cause.getMessage(), cause));
        } else if (failure.isEmpty()) {
            fail(label(exercise, answer) + ", but it passed");
        } else if (!(failure.get() instanceof Unsolved unsolved
                && unsolved.feedback().contains(wrong.value()))) {
            fail(
                    label(exercise, answer) + " with \"" + wrong.value() + "\", but it said: " + failure.get(),
                    failure.get());
        }
    }

    private static String label(Class<?> exercise, Class<?> answer) {
        String verdict = answer.isAnnotationPresent(Wrong.class) ? " rejects " : " accepts ";
        return exercise.getSimpleName() + verdict + answer.getSimpleName();
    }
}

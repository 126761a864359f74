package kafkalab.support.exercise;

import org.junit.platform.commons.support.ReflectionSupport;

/**
 * What a check is given to grade: the starter, or the class that {@link KnownAnswers} put in its place.
 *
 * @param <T> the interface that the starter implements
 */
public final class Answer<T> {
    private final Class<? extends T> type;

    Answer(Class<? extends T> type) {
        this.type = type;
    }

    public T create() {
        return ReflectionSupport.newInstance(type);
    }
}

package kafkalab.support;

import java.util.List;
import java.util.Optional;

/**
 * A lesson's experiments, in teaching order.
 *
 * @param id the lesson's folder, such as {@code 01-deserializers}
 */
public record Lesson(String id, String title, List<Experiment<?>> experiments) {
    public Optional<Experiment<?>> experiment(String name) {
        return experiments.stream().filter(each -> each.name().equals(name)).findFirst();
    }
}

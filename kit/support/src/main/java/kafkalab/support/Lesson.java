package kafkalab.support;

import java.util.List;
import java.util.Optional;

/**
 * A lesson's experiments, in teaching order.
 *
 * @param id the lesson's folder, such as {@code 01-deserializers}
 */
public record Lesson(String id, String title, List<Experiment<?>> experiments) {
    /** A lesson answers to 1, 01 and its folder's name, also as a shell completes that, with a slash. */
    public static boolean isNamed(String id, String typed) {
        return List.of(id, id.substring(0, 2), id.substring(1, 2))
                .contains(typed.replaceAll("^\\.[/\\\\]|[/\\\\]$", ""));
    }

    public Optional<Experiment<?>> experiment(String name) {
        return experiments.stream().filter(each -> each.name().equals(name)).findFirst();
    }
}

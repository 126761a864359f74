package kafkalab.benchmark.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import kafkalab.support.history.Event;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A step is a time, a member, what it did and the partition. A is cut off from 10 to 20. */
class CutOffTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            after the new owner began    | 12 B ASSIGNED 0; 13 B STARTED 0; 14 A STARTED 0; 15 A STARTED 0 | 2
            after the silence too        | 12 B ASSIGNED 0; 13 B STARTED 0; 25 A STARTED 0                 | 1
            before the new owner began   | 12 B ASSIGNED 0; 13 A STARTED 0; 14 B STARTED 0                 | 0
            in another partition         | 12 B ASSIGNED 1; 13 B STARTED 1; 14 A STARTED 0                 | 0
            beside an earlier owner      | 5 B ASSIGNED 0; 13 B STARTED 0; 14 A STARTED 0                  | 0
            once the partition came back | 12 B ASSIGNED 0; 13 B STARTED 0; 22 A ASSIGNED 0; 23 A STARTED 0 | 0
            """)
    void countsTheStartsThatOverlapWithANewOwner(String name, String steps, long late) {
        List<Event> events = new ArrayList<>();
        for (String step : steps.split("; ", -1)) {
            String[] words = step.split(" ", -1);
            TopicPartition partition = new TopicPartition("orders", Integer.parseInt(words[3]));
            events.add(new Event(
                    Long.parseLong(words[0]), Event.Kind.valueOf(words[2]), words[1], "main", partition, 0, null));
        }

        assertThat(new CutOff("A", 10, 20).lateStarts(events)).isEqualTo(late);
    }
}

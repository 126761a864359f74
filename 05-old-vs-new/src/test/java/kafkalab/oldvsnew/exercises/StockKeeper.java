package kafkalab.oldvsnew.exercises;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A warehouse keeps its stock from a topic of movements: the key is an item, and the value is how many came in or, if
 * negative, went out. After every restart and every database error, the counts are wrong. Repair {@link #store}.
 *
 * <pre>
 * stock    (item, quantity)             a row for every item
 * progress (partition_no, next_offset)  a row for every partition
 * </pre>
 *
 * <p>The poll loop is right, and is not yours. It passes each batch, which is never empty, to {@code store}, always
 * with the same connection, which starts in auto-commit mode. At the start, and whenever {@code store} throws, it seeks
 * every partition to its {@code next_offset}. Each movement must count exactly once, whichever statement fails.
 */
public class StockKeeper implements StockKeeperExercise.Store {
    @Override
    public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
        for (ConsumerRecord<String, Integer> move : batch) {
            Sql.update(db, "UPDATE stock SET quantity = quantity + ? WHERE item = ?", move.value(), move.key());
        }
        ConsumerRecord<String, Integer> last = batch.get(batch.size() - 1);
        Sql.update(db, "UPDATE progress SET next_offset = ? WHERE partition_no = ?", last.offset(), last.partition());
    }
}

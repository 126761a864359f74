package kafkalab.oldvsnew.solutions;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import kafkalab.oldvsnew.exercises.Sql;
import kafkalab.oldvsnew.exercises.StockKeeperExercise;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public class StockKeeper implements StockKeeperExercise.Store {
    @Override
    public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
        db.setAutoCommit(false);
        try {
            for (ConsumerRecord<String, Integer> move : batch) {
                Sql.update(db, "UPDATE stock SET quantity = quantity + ? WHERE item = ?", move.value(), move.key());
                long next = move.offset() + 1;
                Sql.update(db, "UPDATE progress SET next_offset = ? WHERE partition_no = ?", next, move.partition());
            }
            db.commit();
        } catch (SQLException | RuntimeException e) {
            db.rollback();
            throw e;
        }
    }
}

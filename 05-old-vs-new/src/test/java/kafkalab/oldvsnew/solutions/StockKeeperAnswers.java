package kafkalab.oldvsnew.solutions;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import kafkalab.oldvsnew.exercises.Sql;
import kafkalab.oldvsnew.exercises.StockKeeperExercise.Store;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public final class StockKeeperAnswers {
    private StockKeeperAnswers() {}

    @AlsoRight
    public static class OneTransactionForEachRecord implements Store {
        @Override
        public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
            db.setAutoCommit(false);
            for (var move : batch) {
                try {
                    advance(db, move);
                    count(db, move);
                    db.commit();
                } finally {
                    db.rollback();
                }
            }
        }
    }

    @Wrong("It finds 20 bolts, 7 nuts, and next offsets 0 and 1")
    public static class AdvancesOnlyTheLastPartition implements Store {
        @Override
        public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
            for (var move : batch) {
                count(db, move);
            }
            advance(db, batch.get(batch.size() - 1));
        }
    }

    @Wrong("stock and progress disagree")
    public static class AdvancesAfterEachRecordWithNoTransaction implements Store {
        @Override
        public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
            for (var move : batch) {
                count(db, move);
                advance(db, move);
            }
        }
    }

    @Wrong("It finds 25 bolts")
    public static class NeverRollsBack extends AdvancesAfterEachRecordWithNoTransaction {
        @Override
        public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
            db.setAutoCommit(false);
            super.store(db, batch);
            db.commit();
        }
    }

    @Wrong("store did not throw")
    public static class SwallowsTheError extends NeverRollsBack {
        @Override
        public void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException {
            try {
                super.store(db, batch);
            } catch (SQLException e) {
                db.rollback();
            }
        }
    }

    private static void count(Connection db, ConsumerRecord<String, Integer> move) throws SQLException {
        Sql.update(db, "UPDATE stock SET quantity = quantity + ? WHERE item = ?", move.value(), move.key());
    }

    private static void advance(Connection db, ConsumerRecord<String, Integer> move) throws SQLException {
        Sql.update(
                db, "UPDATE progress SET next_offset = ? WHERE partition_no = ?", move.offset() + 1, move.partition());
    }
}

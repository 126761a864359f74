package kafkalab.oldvsnew.exercises;

import static kafkalab.support.exercise.Feedback.require;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.experiments.exactlyonce.Sqlite;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Exercise(starter = StockKeeper.class)
public class StockKeeperExercise {
    public interface Store {
        void store(Connection db, List<ConsumerRecord<String, Integer>> batch) throws SQLException;
    }

    /** A write of an offset from here on fails, as any write can. */
    private static final long UNLUCKY_OFFSET = 1000;

    private Database database;
    private Connection db;

    @BeforeEach
    void createTables(@TempDir Path folder) throws SQLException {
        database = Sqlite.at(folder.resolve("stock.db"));
        db = database.connect();
        Sql.update(db, "CREATE TABLE stock (item TEXT PRIMARY KEY, quantity INTEGER CHECK (quantity >= 0))");
        Sql.update(
                db,
                "CREATE TABLE progress (partition_no INTEGER PRIMARY KEY, next_offset BIGINT CHECK (next_offset < "
                        + UNLUCKY_OFFSET + "))");
        Sql.update(db, "INSERT INTO stock VALUES ('bolts', 0), ('nuts', 0)");
        Sql.update(db, "INSERT INTO progress VALUES (0, 0), (1, 0)");
    }

    @AfterEach
    void disconnect() throws SQLException {
        db.close();
    }

    @Test
    @Order(1)
    void aRestartGoesOnAfterTheBatch(Answer<Store> answer) throws SQLException {
        answer.create().store(db, List.of(bolts(0, 10), bolts(1, -3), bolts(4, 5)));

        expect("After offsets 0, 1 and 4 of partition 0", new State(12, 0, 5, 0));
    }

    @Test
    @Order(2)
    void aBatchCanHoldSeveralPartitions(Answer<Store> answer) throws SQLException {
        answer.create().store(db, List.of(bolts(0, 10), bolts(1, 10), nuts(0, 7)));

        expect("After one batch with offsets 0-1 of partition 0 and offset 0 of partition 1", new State(20, 7, 2, 1));
    }

    @Test
    @Order(3)
    void aFailedMovementLeavesNothingBehind(Answer<Store> answer) throws SQLException {
        failThenGoOn(answer.create(), "the update of nuts", nuts(0, -1));
    }

    @Test
    @Order(4)
    void aFailedOffsetLeavesNothingBehind(Answer<Store> answer) throws SQLException {
        failThenGoOn(answer.create(), "the update of progress", nuts(UNLUCKY_OFFSET, 1));
    }

    private void failThenGoOn(Store store, String statement, ConsumerRecord<String, Integer> failing)
            throws SQLException {
        SQLException thrown =
                catchThrowableOfType(SQLException.class, () -> store.store(db, List.of(bolts(0, 10), failing)));
        require(thrown != null, "When %s failed, store did not throw, so the loop would not seek back.", statement);

        // Keeping the part of the batch that worked, with its offset, is exactly once too.
        State after = committed();
        boolean keptTheBolts = after.equals(new State(10, 0, 1, 0));
        require(
                keptTheBolts || after.equals(new State(0, 0, 0, 0)),
                "A batch added 10 bolts at offset 0, and then %s failed.%nThe database has %s: stock and progress disagree.",
                statement,
                after);

        store.store(db, keptTheBolts ? List.of(bolts(1, 5)) : List.of(bolts(0, 10), bolts(1, 5)));
        expect(
                "After " + statement + " failed, the loop went on with the same connection. With 10 + 5 bolts in all",
                new State(15, 0, 2, 0));
    }

    private record State(long bolts, long nuts, long next0, long next1) {
        @Override
        public String toString() {
            return bolts + " bolts, " + nuts + " nuts, and next offsets " + next0 + " and " + next1;
        }
    }

    private void expect(String situation, State wanted) throws SQLException {
        State found = committed();
        require(found.equals(wanted), "%s,%na restart should find %s.%nIt finds %s.", situation, wanted, found);
    }

    /** Through another connection, which sees only what was committed. */
    private State committed() throws SQLException {
        String quantity = "SELECT quantity FROM stock WHERE item = ?";
        String next = "SELECT next_offset FROM progress WHERE partition_no = ?";
        return database.inTransaction(other -> new State(
                Sql.number(other, quantity, "bolts"),
                Sql.number(other, quantity, "nuts"),
                Sql.number(other, next, 0),
                Sql.number(other, next, 1)));
    }

    private static ConsumerRecord<String, Integer> bolts(long offset, int change) {
        return new ConsumerRecord<>("movements", 0, offset, "bolts", change);
    }

    private static ConsumerRecord<String, Integer> nuts(long offset, int change) {
        return new ConsumerRecord<>("movements", 1, offset, "nuts", change);
    }
}

package kafkalab.oldvsnew.exercises;

import static kafkalab.support.exercise.Feedback.require;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.experiments.exactlyonce.Sqlite;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Exercise(starter = FenceZombie.class)
public class FenceZombieExercise {
    public interface Member {
        long takeOver(Connection db, int partition) throws SQLException;

        boolean advance(Connection db, int partition, long nextOffset) throws SQLException;
    }

    /** How many of a method's statements another member tries to come after. */
    private static final int STATEMENTS = 3;

    private final Map<String, Member> members = new HashMap<>();
    private final List<String> story = new ArrayList<>();
    private final long[] stored = new long[2];
    private Database database;

    @BeforeEach
    void createTable(@TempDir Path folder) throws SQLException {
        database = Sqlite.at(folder.resolve("progress.db"));
        try (Connection db = database.connect()) {
            Sql.update(
                    db, "CREATE TABLE progress (partition_no INTEGER PRIMARY KEY, next_offset BIGINT, epoch BIGINT)");
            Sql.update(db, "INSERT INTO progress VALUES (0, 0, 0), (1, 0, 0)");
        }
    }

    @Test
    @Order(1)
    void aZombieCannotWriteAfterTheNewOwner(Answer<Member> answer) throws SQLException {
        takeOver(answer, "A", 0);
        mayAdvance("A", 0, 3);
        mayAdvance("A", 0, 5);
        takeOver(answer, "B", 0);
        mayAdvance("B", 0, 8);
        mayNotAdvance("A", 0, 10);
    }

    @Test
    @Order(2)
    void aZombieCannotWriteBeforeTheNewOwnerEither(Answer<Member> answer) throws SQLException {
        takeOver(answer, "A", 0);
        takeOver(answer, "B", 0);
        mayNotAdvance("A", 0, 5);
        mayNotAdvance("A", 0, 5);
        mayAdvance("B", 0, 5);
    }

    @Test
    @Order(3)
    void eachPartitionHasItsOwnOwner(Answer<Member> answer) throws SQLException {
        takeOver(answer, "B", 1);
        takeOver(answer, "A", 0);
        takeOver(answer, "A", 1);
        mayAdvance("A", 0, 2);
        takeOver(answer, "B", 0);
        mayAdvance("A", 1, 4);
        mayNotAdvance("A", 0, 6);
        mayNotAdvance("B", 1, 6);
    }

    @Test
    @Order(4)
    void aPartitionCanComeBack(Answer<Member> answer) throws SQLException {
        takeOver(answer, "A", 0);
        takeOver(answer, "B", 0);
        mayAdvance("B", 0, 5);
        takeOver(answer, "A", 0);
        mayNotAdvance("B", 0, 9);
        mayAdvance("A", 0, 9);
    }

    @Test
    @Order(5)
    void aTakeOverCanComeInTheMiddleOfAWrite(Answer<Member> answer) throws SQLException {
        Member b = answer.create();
        for (int after = 1; after <= STATEMENTS; after++) {
            story.clear();
            takeOver(answer, "A", 0);
            CutIn cutIn = new CutIn(after, db -> b.takeOver(db, 0));
            boolean accepted = database.inTransaction(db -> {
                boolean written = members.get("A").advance(cutIn.on(db), 0, 5);
                db.rollback();
                return written;
            });
            story.add("A begins to advance p0; B takes p0 after A's statement " + after);
            check(
                    !(cutIn.happened() && accepted),
                    "A is a zombie by the time that it writes, but its write went through");
        }
    }

    @Test
    @Order(6)
    void aWriteCanComeInTheMiddleOfATakeOver(Answer<Member> answer) throws SQLException {
        Member b = answer.create();
        for (int after = 1; after <= STATEMENTS; after++) {
            story.clear();
            takeOver(answer, "A", 0);
            long next = stored[0] + 5;
            CutIn cutIn = new CutIn(after, db -> members.get("A").advance(db, 0, next));
            long seek = database.inTransaction(db -> b.takeOver(cutIn.on(db), 0));
            stored[0] = storedOffset(0);
            story.add("B begins to take p0; A advances p0 to " + next + " after B's statement " + after);
            check(
                    seek == stored[0],
                    "B should seek to " + stored[0] + ", but got " + seek + ", and will apply records twice");
        }
    }

    @Test
    @Order(7)
    void twoTakeOversAtOnceLeaveOneOwner(Answer<Member> answer) throws SQLException {
        for (int after = 1; after <= STATEMENTS; after++) {
            story.clear();
            takeOver(answer, "A", 0);
            takeOver(answer, "B", 0);
            CutIn cutIn = new CutIn(after, db -> members.get("B").takeOver(db, 0));
            database.inTransaction(db -> members.get("A").takeOver(cutIn.on(db), 0));
            story.add("A begins to take p0 again; B takes it after A's statement " + after);
            long next = stored[0] + 5;
            boolean first = advance("A", 0, next);
            boolean second = advance("B", 0, next + 1);
            check(first != second, "Exactly one of the two writes should go through");
            stored[0] = storedOffset(0);
        }
    }

    private long storedOffset(int partition) throws SQLException {
        return database.inTransaction(
                db -> Sql.number(db, "SELECT next_offset FROM progress WHERE partition_no = ?", partition));
    }

    private void takeOver(Answer<Member> answer, String name, int partition) throws SQLException {
        Member member = members.computeIfAbsent(name, unused -> answer.create());
        long seek = database.inTransaction(db -> member.takeOver(db, partition));
        story.add(name + " takes p" + partition);
        check(seek == stored[partition], name + " should seek to " + stored[partition] + ", but got " + seek);
    }

    private void mayAdvance(String name, int partition, long next) throws SQLException {
        check(advance(name, partition, next), name + " owns p" + partition + ", but was refused");
        stored[partition] = next;
        long found = storedOffset(partition);
        check(found == next, "The stored offset should be " + next + ", but is " + found);
    }

    private void mayNotAdvance(String name, int partition, long next) throws SQLException {
        check(
                !advance(name, partition, next),
                name + " is a zombie for p" + partition + ", but its write went through");
    }

    private boolean advance(String name, int partition, long next) throws SQLException {
        story.add(name + " advances p" + partition + " to " + next);
        return database.inTransaction(db -> {
            boolean accepted = members.get(name).advance(db, partition, next);
            if (!accepted) {
                db.rollback();
            }
            return accepted;
        });
    }

    private void check(boolean condition, String complaint) {
        require(condition, "%s.%n%s.", String.join("; ", story), complaint);
    }
}

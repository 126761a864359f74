package kafkalab.oldvsnew.solutions;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import kafkalab.oldvsnew.exercises.FenceZombieExercise.Member;
import kafkalab.oldvsnew.exercises.Sql;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

public final class FenceZombieAnswers {
    private FenceZombieAnswers() {}

    /** Each member signs the row with a number of its own. */
    @AlsoRight
    public static class SignsTheRow implements Member {
        private final long signature = ThreadLocalRandom.current().nextLong();

        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            Sql.update(db, "UPDATE progress SET epoch = ? WHERE partition_no = ?", signature, partition);
            return read(db, "next_offset", partition);
        }

        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            return advanceIf(db, partition, nextOffset, "epoch", signature);
        }
    }

    @Wrong("B takes p0; A advances p0 to 5.")
    public static class ComparesOnlyTheOffset implements Member {
        private long expected;

        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            expected = read(db, "next_offset", partition);
            return expected;
        }

        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            boolean moved = advanceIf(db, partition, nextOffset, "next_offset", expected);
            expected = moved ? nextOffset : expected;
            return moved;
        }
    }

    @Wrong("A owns p0, but was refused")
    public static class KeepsOneEpochForAllPartitions implements Member {
        private long epoch;

        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            Sql.update(db, "UPDATE progress SET epoch = epoch + 1 WHERE partition_no = ?", partition);
            epoch = read(db, "epoch", partition);
            return read(db, "next_offset", partition);
        }

        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            return advanceIf(db, partition, nextOffset, "epoch", epoch);
        }
    }

    @Wrong("A is a zombie for p0")
    public static class ReadsTheEpochAsItWrites extends KeepsOneEpochForAllPartitions {
        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            return advanceIf(db, partition, nextOffset, "epoch", read(db, "epoch", partition));
        }
    }

    /** Comparing in Java is safe once the transaction holds the row's lock. */
    @AlsoRight
    public static class LocksTheRowAndThenCompares extends ComparesAndThenWrites {
        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            Sql.update(db, "UPDATE progress SET epoch = epoch WHERE partition_no = ?", partition);
            return super.advance(db, partition, nextOffset);
        }
    }

    @Wrong("a zombie by the time that it writes")
    public static class ComparesAndThenWrites implements Member {
        final Map<Integer, Long> epochs = new HashMap<>();

        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            Sql.update(db, "UPDATE progress SET epoch = epoch + 1 WHERE partition_no = ?", partition);
            epochs.put(partition, read(db, "epoch", partition));
            return read(db, "next_offset", partition);
        }

        @Override
        public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
            if (read(db, "epoch", partition) != epochs.get(partition)) {
                return false;
            }
            Sql.update(db, "UPDATE progress SET next_offset = ? WHERE partition_no = ?", nextOffset, partition);
            return true;
        }
    }

    @Wrong("will apply records twice")
    public static class ReadsTheOffsetBeforeItFences extends SignsTheRow {
        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            long offset = read(db, "next_offset", partition);
            super.takeOver(db, partition);
            return offset;
        }
    }

    @Wrong("Exactly one of the two writes")
    public static class RaisesTheEpochInJava extends LocksTheRowAndThenCompares {
        @Override
        public long takeOver(Connection db, int partition) throws SQLException {
            epochs.put(partition, read(db, "epoch", partition) + 1);
            Sql.update(db, "UPDATE progress SET epoch = ? WHERE partition_no = ?", epochs.get(partition), partition);
            return read(db, "next_offset", partition);
        }
    }

    private static long read(Connection db, String column, int partition) throws SQLException {
        return Sql.number(db, "SELECT " + column + " FROM progress WHERE partition_no = ?", partition);
    }

    private static boolean advanceIf(Connection db, int partition, long next, String column, long value)
            throws SQLException {
        String sql = "UPDATE progress SET next_offset = ? WHERE partition_no = ? AND " + column + " = ?";
        return Sql.update(db, sql, next, partition, value) == 1;
    }
}

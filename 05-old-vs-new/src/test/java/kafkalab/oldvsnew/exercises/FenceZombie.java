package kafkalab.oldvsnew.exercises;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * The chapter's consumer lets whichever member writes first win, even the zombie. That is not enough here: each owner
 * loads a partition's balances into memory when it takes over, so any later write by an old owner makes them stale.
 *
 * <p>Make sure that once a member has taken a partition over, no earlier owner can advance it, even if the new owner
 * has not written yet. Each member is an instance of this class, in a process of its own. The table has a row for every
 * partition, and {@code epoch} is a number that starts at 0 and is yours to use:
 *
 * <pre>
 * progress (partition_no, next_offset, epoch)
 * </pre>
 *
 * <p>The caller runs each method in a transaction. It commits, unless {@link #advance} returns false. Transactions
 * behave as PostgreSQL's do by default: until yours has changed the row, another member's {@code takeOver} or {@code
 * advance} can run between any two of your statements. Even then there must be one owner, which seeks to the offset that
 * is stored.
 */
public class FenceZombie implements FenceZombieExercise.Member {
    /** Called when the group assigns this member the partition. Returns the offset to seek to. */
    @Override
    public long takeOver(Connection db, int partition) throws SQLException {
        return Sql.number(db, "SELECT next_offset FROM progress WHERE partition_no = ?", partition);
    }

    /** Called with each batch's results. Stores the offset and returns true, or returns false if this is a zombie. */
    @Override
    public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
        Sql.update(db, "UPDATE progress SET next_offset = ? WHERE partition_no = ?", nextOffset, partition);
        return true;
    }
}

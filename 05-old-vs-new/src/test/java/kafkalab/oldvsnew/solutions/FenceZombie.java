package kafkalab.oldvsnew.solutions;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import kafkalab.oldvsnew.exercises.FenceZombieExercise;
import kafkalab.oldvsnew.exercises.Sql;

public class FenceZombie implements FenceZombieExercise.Member {
    private final Map<Integer, Long> epochs = new HashMap<>();

    @Override
    public long takeOver(Connection db, int partition) throws SQLException {
        // The update comes first: it locks the row, so no zombie can move the offset after it has been read.
        Sql.update(db, "UPDATE progress SET epoch = epoch + 1 WHERE partition_no = ?", partition);
        epochs.put(partition, Sql.number(db, "SELECT epoch FROM progress WHERE partition_no = ?", partition));
        return Sql.number(db, "SELECT next_offset FROM progress WHERE partition_no = ?", partition);
    }

    @Override
    public boolean advance(Connection db, int partition, long nextOffset) throws SQLException {
        String sql = "UPDATE progress SET next_offset = ? WHERE partition_no = ? AND epoch = ?";
        return Sql.update(db, sql, nextOffset, partition, epochs.get(partition)) == 1;
    }
}

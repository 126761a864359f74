package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Stores each payment in a table with no key, so that a repeat shows. It notes how each transaction ended. */
class PaymentHandler implements SqlHandler<String, String> {
    final List<Outcome> outcomes = new CopyOnWriteArrayList<>();

    @Override
    public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
        TestDatabase.execute(transaction, "INSERT INTO payments VALUES (" + Long.parseLong(record.value()) + ")");
    }

    @Override
    public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
        outcomes.add(outcome);
    }

    /** A handler that does something more after it has stored a payment. */
    static PaymentHandler then(SqlHandler<String, String> more) {
        return new PaymentHandler() {
            @Override
            public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
                super.apply(transaction, record);
                more.apply(transaction, record);
            }
        };
    }
}

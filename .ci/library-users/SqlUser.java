import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.exactlyonce.sql.OffsetTable;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumer;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Somebody else's program. It writes a row for each order into SQLite, whose driver it brings itself. */
public final class SqlUser {
    public static void main(String[] args) throws Exception {
        Shop shop = Shop.open(args);
        Database database = () -> DriverManager.getConnection("jdbc:sqlite:orders.db?journal_mode=WAL");
        try (var connection = database.connect();
                var statement = connection.createStatement()) {
            OffsetTable.create(connection);
            statement.execute("CREATE TABLE orders (cents INTEGER)");
        }
        Map<String, Object> config = shop.consumerConfig();
        config.put("key.deserializer", StringDeserializer.class);
        config.put("value.deserializer", StringDeserializer.class);
        SqlHandler<String, String> handler = (transaction, record) -> {
            try (var insert = transaction.prepareStatement("INSERT INTO orders VALUES (json_extract(?, '$.cents'))")) {
                insert.setString(1, record.value());
                insert.executeUpdate();
            }
        };
        try (var consumer = new SqlConsumer<>(config, database, handler)) {
            var running = CompletableFuture.runAsync(() -> consumer.run(List.of(shop.name())));
            try {
                Shop.await("cents stored", Shop.ALL_CENTS, () -> cents(database));
            } finally {
                consumer.stop();
                running.get(Shop.PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        }
    }

    private static long cents(Database database) throws SQLException {
        try (var connection = database.connect();
                var statement = connection.createStatement();
                var sum = statement.executeQuery("SELECT SUM(cents) FROM orders")) {
            sum.next();
            return sum.getLong(1);
        }
    }
}

package kafkalab.oldvsnew.exactlyonce.sql;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import kafkalab.support.process.RunFolder;

/** An empty database for one test: a schema on the server that {@link #POSTGRES} names, or else a SQLite file. */
record TestDatabase(String url) implements Database {
    /** The system property with a throwaway server's JDBC URL, which must have a parameter such as {@code ?user=}. */
    static final String POSTGRES = "lab.postgres";

    static TestDatabase create() throws SQLException {
        String server = System.getProperty(POSTGRES);
        if (server == null) {
            // SQLite has one writer at a time. The others wait this long, in milliseconds.
            return new TestDatabase("jdbc:sqlite:"
                    + RunFolder.newFolder("sqlite").resolve("test.db").toUri() + "?busy_timeout=10000");
        }
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        new TestDatabase(server).execute("CREATE SCHEMA " + schema);
        return new TestDatabase(server + "&currentSchema=" + schema);
    }

    @Override
    public Connection connect() throws SQLException {
        // SQLite's driver unpacks its native library here. The lab removes this folder even after a kill.
        System.setProperty("org.sqlite.tmpdir", RunFolder.get().toString());
        return DriverManager.getConnection(url);
    }

    HikariDataSource poolOfOne() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(1);
        return pool;
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            execute(connection, statements);
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement sql = connection.createStatement()) {
            for (String statement : statements) {
                sql.execute(statement);
            }
        }
    }

    /** The first column of each row. */
    List<Long> numbers(String query) throws SQLException {
        try (Connection connection = connect();
                Statement sql = connection.createStatement();
                var rows = sql.executeQuery(query)) {
            List<Long> numbers = new ArrayList<>();
            while (rows.next()) {
                numbers.add(rows.getLong(1));
            }
            return numbers;
        }
    }
}

package kafkalab.oldvsnew.experiments.exactlyonce;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.RunFolder;

/** A database in a file. */
public final class Sqlite {
    /** For a child JVM that uses SQLite. Without the last flag, JDK 24 and newer warn of its native library. */
    public static final List<String> JVM_FLAGS = Stream.concat(
                    ChildJvm.QUICK_START.stream(), Stream.of("--enable-native-access=ALL-UNNAMED"))
            .toList();

    private Sqlite() {}

    public static Database at(Path file) {
        // The driver unpacks its native library here. The lab removes this folder even after a kill.
        System.setProperty("org.sqlite.tmpdir", RunFolder.get().toString());
        // SQLite has one writer at a time. The others wait this long, in milliseconds.
        return () -> DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?busy_timeout=10000");
    }
}

package kafkalab.support.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** JVM flags for a child whose temp folder the test wants to look into. */
public final class TestFlags {
    private TestFlags() {}

    public static List<String> quickIn(Path temp, String... more) {
        List<String> flags = new ArrayList<>(ChildJvm.QUICK_START);
        flags.add("-Djava.io.tmpdir=" + temp);
        flags.addAll(List.of(more));
        return flags;
    }
}

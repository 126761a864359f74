package kafkalab.support.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LabLogTest {
    private record Flood() implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            for (int n = 0; n < 300; n++) {
                LoggerFactory.getLogger("flood").error("error {} {}", n, "x".repeat(100_000));
            }
            System.out.println(LabLog.keep());
        }
    }

    @Test
    void aFloodLeavesItsFirstErrorsAndANote(@TempDir Path temp) throws IOException {
        try (ChildJvm child =
                ChildJvm.of(new Flood()).flags(TestFlags.quickIn(temp)).start()) {
            Path log = Path.of(child.awaitLine("Kafka's log: "));

            assertThat(Files.size(log)).isLessThan(9 << 20);
            assertThat(Files.readString(log).replace("x", ""))
                    .contains("error 0 ")
                    .containsOnlyOnce("The log is full");
        }
    }
}

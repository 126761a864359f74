package kafkalab.support.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.GroupMode;
import kafkalab.support.LabException;
import org.junit.jupiter.api.Test;

class ChildTaskTest {
    private record Echo(Map<String, Object> config, GroupMode mode, Path file) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            System.out.println(fromParent.take() + this);
        }
    }

    @Test
    void theChildGetsTheRequestWholeAndItsCommandLineShowsNoneOfIt() {
        Echo request = new Echo(Map.of("password", "s3cret é"), GroupMode.KIP_848, Path.of("a b", "c"));
        try (ChildJvm child = ChildJvm.of(request).start()) {
            assertThat(child.handle().info().commandLine().orElse("")).doesNotContain("s3cret");
            child.send("got ");

            assertThat(child.awaitLine("got ")).isEqualTo(request.toString());
            assertThat(child.awaitExit()).isZero();
        }
    }

    @Test
    void aPartThatCannotTravelIsNamed() {
        Echo request = new Echo(Map.of("thread", new Thread()), GroupMode.KIP_848, Path.of("a"));

        assertThatThrownBy(() -> ChildJvm.of(request).start())
                .isInstanceOf(LabException.class)
                .hasMessageContainingAll("Echo", "java.lang.Thread");
    }
}

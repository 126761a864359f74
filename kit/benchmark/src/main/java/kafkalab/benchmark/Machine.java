package kafkalab.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import kafkalab.support.LabException;

/** Where the benchmark runs. */
public final class Machine {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private Machine() {}

    public static int cores() {
        return SYSTEM.getAvailableProcessors();
    }

    /** The CPU time of this whole JVM so far, with its compiler and garbage collector. */
    public static long cpuNanos() {
        return SYSTEM.getProcessCpuTime();
    }

    /** The root of the checkout. */
    public static Path checkout() {
        String root = System.getProperty("lab.root");
        if (root == null) {
            throw new LabException("Start this program with the script kit/benchmark/run.");
        }
        return Path.of(root);
    }

    public static String describe() {
        return String.format(
                Locale.ROOT,
                "%d cores, %.0f GB, %s %s, JDK %s",
                cores(),
                SYSTEM.getTotalMemorySize() / (double) (1 << 30),
                SYSTEM.getName(),
                SYSTEM.getArch(),
                System.getProperty("java.version"));
    }
}

package kafkalab.threads.experiments.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import kafkalab.support.process.ChildJvm;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.spring.Order;
import kafkalab.threads.spring.OrdersApplication;
import org.junit.jupiter.api.Test;

@LabTest
class SpringTest {
    private static final String SERIALIZERS = "org.springframework.kafka.support.serializer.";

    @Test
    @Claim({"spring-concurrency", "error-handling-deserializer", "ten-over-three"})
    void threeConsumersShareTenPartitionsAndCarryOnPastABadRecord(Lab lab) {
        var seen = Narrated.run(new SpringBoot(), lab);

        assertThat(seen.assignor()).isEqualTo("roundrobin");
        assertThat(seen.shares())
                .extracting(Assignments::numbers)
                .containsExactlyInAnyOrder("0 3 6 9", "1 4 7", "2 5 8");
        assertThat(seen.orders()).containsExactly(new Order(1, "tea"), new Order(3, "milk"), new Order(4, "jam"));
        assertThat(seen.deadLetters()).containsExactly("{\"id\":2,");
        assertThat(Narrated.answer(seen)).startsWith("3 consumers split the partitions 4/3/3");
    }

    @Test
    void theApplicationsOwnMainPrintsTheLessonAndNoLogs(Lab lab) {
        lab.requireLabBroker("passes no security settings on");
        try (ChildJvm main = ChildJvm.of(OrdersApplication.class)
                .start("--bootstrap-server", lab.cluster().address())) {
            assertThat(main.awaitExit()).isZero();
            assertThat(String.join("\n", main.lines()))
                    .contains("=> 3 consumers")
                    .doesNotContain("INFO", "WARN", "ERROR", "Exception");
        }
    }

    @Test
    @Claim("trust-all-packages")
    void trustingEveryPackageLetsAHeaderChooseTheClass(Lab lab) {
        var seen = Narrated.run(new TrustedPackages(), lab);

        assertThat(seen.byDefault()).asString().endsWith("is not in the trusted packages");
        assertThat(seen.trusting()).isEqualTo(new NotAnOrder(4, "jam"));
        assertThat(seen.fixed()).isEqualTo(new Order(4, "jam"));
        assertThat(Narrated.answer(seen)).startsWith("Whoever can write to the topic");
        var refused = new TrustedPackages.Result(seen.byDefault(), seen.byDefault(), seen.fixed());
        assertThat(Narrated.answer(refused)).startsWith("The header did not choose the class");
    }

    @Test
    @Claim("spring-json-classes")
    void theOldJsonClassesAreDeprecatedAndNeedJackson2() throws Exception {
        try (URLClassLoader jackson3Only = withoutJackson2()) {
            for (String name : List.of("JsonDeserializer", "JsonSerializer")) {
                assertThat(Class.forName(SERIALIZERS + name)
                                .getAnnotation(Deprecated.class)
                                .forRemoval())
                        .isTrue();
                assertThatThrownBy(() -> create(jackson3Only, name))
                        .hasStackTraceContaining("NoClassDefFoundError: com/fasterxml/jackson");
                assertThat(create(jackson3Only, "Jackson" + name)).isNotNull();
            }
        }
    }

    private static Object create(ClassLoader loader, String name) throws ReflectiveOperationException {
        return loader.loadClass(SERIALIZERS + name).getConstructor().newInstance();
    }

    /** A Boot 4 application has only Jackson 3. Here the embedded broker brings Jackson 2 as well. */
    private static URLClassLoader withoutJackson2() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.matches(".*jackson-(core|databind)-2\\..*")) {
                jars.add(new File(entry).toURI().toURL());
            }
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}

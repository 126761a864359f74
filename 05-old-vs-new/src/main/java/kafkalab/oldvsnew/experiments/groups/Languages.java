package kafkalab.oldvsnew.experiments.groups;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import kafkalab.oldvsnew.experiments.bridge.OldClassPath;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;

/** Opens the jars of both releases, and looks at which compiler made each class. */
public final class Languages implements Experiment<Languages.Result> {
    private static final List<String> CONSUMERS = List.of(
            "kafka.consumer.ZookeeperConsumerConnector",
            "kafka.consumer.SimpleConsumer",
            "org.apache.kafka.clients.consumer.KafkaConsumer");

    @Override
    public String name() {
        return "languages";
    }

    @Override
    public String question() {
        return "Is Kafka written in Scala? Which consumers does each release have?";
    }

    @Override
    public Result run(Lab lab) throws IOException, URISyntaxException {
        return new Result(classesIn(OldClassPath.find()), classesIn(jarsOfThisJvm()));
    }

    private static List<Path> jarsOfThisJvm() throws IOException, URISyntaxException {
        List<Path> jars = new ArrayList<>();
        for (URL manifest : Collections.list(Languages.class.getClassLoader().getResources(JarFile.MANIFEST_NAME))) {
            if (manifest.openConnection() instanceof JarURLConnection jar) {
                jars.add(Path.of(jar.getJarFileURL().toURI()));
            }
        }
        return jars;
    }

    private static Release classesIn(List<Path> classPath) throws IOException {
        Map<String, Language> classes = new TreeMap<>();
        for (Path path : classPath) {
            if (path.getFileName().toString().matches(".*kafka[-_].*\\.jar")) {
                try (JarFile jar = new JarFile(path.toFile(), false)) {
                    addClasses(jar, classes);
                }
            }
        }
        return new Release(classes);
    }

    /** The Scala compiler puts an attribute named ScalaSig into each top-level class. */
    private static void addClasses(JarFile jar, Map<String, Language> classes) throws IOException {
        for (JarEntry entry : Collections.list(jar.entries())) {
            String file = entry.getName();
            if (file.matches("(org/apache/)?kafka/[^$]*\\.class") && !file.contains("/shaded/")) {
                String bytes = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
                String name = file.replace(".class", "").replace('/', '.');
                classes.put(name, bytes.contains("ScalaSig") ? Language.SCALA : Language.JAVA);
            }
        }
    }

    /** What a class was written in. */
    public enum Language {
        SCALA,
        JAVA
    }

    /** Kafka's top-level classes, by name. */
    public record Release(Map<String, Language> classes) {
        public long count(Language language, Predicate<String> name) {
            return classes.entrySet().stream()
                    .filter(each -> each.getValue() == language && name.test(each.getKey()))
                    .count();
        }

        public long percentScala() {
            return Math.round(100.0 * count(Language.SCALA, name -> true) / classes.size());
        }

        public String languageOf(String name) {
            Language language = classes.get(name);
            return language == null ? "absent" : language == Language.SCALA ? "Scala" : "Java";
        }

        @Override
        public String toString() {
            return count(Language.SCALA, name -> true) + " of " + classes.size();
        }
    }

    /** The classes of the broker and the clients, then and now. */
    public record Result(Release old, Release today) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("class", "Kafka 1.1.1", "today");
            CONSUMERS.forEach(name -> table.row(name, old.languageOf(name), today.languageOf(name)));
            out.table(table.row("top-level classes in Scala", old, today));
            out.answer(
                    "%d%% of the classes were Scala, and %d%% are today. %d of the 3 consumers is left.",
                    old.percentScala(),
                    today.percentScala(),
                    CONSUMERS.stream().filter(today.classes()::containsKey).count());
        }
    }
}

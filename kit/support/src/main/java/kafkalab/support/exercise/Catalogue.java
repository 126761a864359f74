package kafkalab.support.exercise;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kafkalab.support.LabException;
import kafkalab.support.Lesson;

/** Every exercise of a checkout, in order, read from the lessons' {@code exercises.md}. Hints stand only there. */
public record Catalogue(List<Entry> entries) {
    private static final String PAGE = "exercises.md";
    private static final Pattern INTRO = Pattern.compile(
            "(?s)(\\w+, \\d+ minutes)\\..*?Edit\\s+\\[\\w+\\.java]\\(src/test/java/([\\w/]+)\\.java\\)");
    private static final Pattern DETAILS =
            Pattern.compile("<details>\\s*<summary>(.*?)</summary>(.*?)</details>", Pattern.DOTALL);

    /** A hint or the debrief, in Markdown. */
    public record Explanation(String title, String text) {}

    /**
     * One exercise.
     *
     * @param effort such as "Repair, 10 minutes"
     * @param starterClass the qualified name of the class to edit
     */
    public record Entry(Path lesson, String effort, String starterClass, List<Explanation> hints, Explanation debrief) {
        public String name() {
            return starterClass.substring(starterClass.lastIndexOf('.') + 1);
        }

        public String testClass() {
            return starterClass + "Exercise";
        }

        public Path page() {
            return lesson.resolve(PAGE);
        }

        /** The source root that holds the starter. */
        public Path starterRoot() {
            return lesson.resolve("src/test/java");
        }

        /** The source root that holds the checks and their fixtures, in the starter's package. */
        public Path checksRoot() {
            return lesson.resolve("src/checks/java");
        }

        public Path starterFile() {
            return starterRoot().resolve(starterClass.replace('.', '/') + ".java");
        }

        public Path testFile() {
            return checksRoot().resolve(testClass().replace('.', '/') + ".java");
        }
    }

    public static Catalogue read(Path checkout) {
        List<Entry> entries = new ArrayList<>();
        try (Stream<Path> folders = Files.list(checkout)) {
            for (Path lesson : folders.filter(folder -> Files.exists(folder.resolve(PAGE)))
                    .filter(folder -> Files.exists(folder.resolve("src")))
                    .sorted()
                    .toList()) {
                Pattern.compile("(?m)^## ")
                        .splitAsStream(Files.readString(lesson.resolve(PAGE)))
                        .skip(1)
                        .forEach(section -> entries.add(parse(lesson, section)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Catalogue(List.copyOf(entries));
    }

    private static Entry parse(Path lesson, String section) {
        String heading = section.lines().findFirst().orElse("").strip();
        Matcher intro = INTRO.matcher(section);
        List<Explanation> explanations = DETAILS.matcher(section)
                .results()
                .map(explanation -> new Explanation(
                        explanation.group(1), explanation.group(2).strip()))
                .toList();
        if (intro.find() && explanations.size() == 4) {
            Entry entry = new Entry(
                    lesson,
                    intro.group(1),
                    intro.group(2).replace('/', '.'),
                    explanations.subList(0, 3),
                    explanations.get(3));
            if (entry.name().equals(heading)) {
                return entry;
            }
        }
        throw new LabException("In " + lesson.resolve(PAGE) + ", \"" + heading
                + "\" needs its starter's name as heading, a link to the starter, three hints and a debrief.");
    }

    public Optional<Entry> find(String typed) {
        return entries.stream().filter(entry -> isName(entry.name(), typed)).findFirst();
    }

    /** The exercises of the lesson with this number or folder name, or none. */
    public List<Entry> ofLesson(String typed) {
        return entries.stream()
                .filter(entry -> Lesson.isNamed(String.valueOf(entry.lesson().getFileName()), typed))
                .toList();
    }

    public String noSuchExercise(String typed) {
        Map<Path, String> byLesson = entries.stream()
                .collect(Collectors.groupingBy(
                        Entry::lesson, TreeMap::new, Collectors.mapping(Entry::name, Collectors.joining(", "))));
        return "There is no exercise \"" + typed + "\". There are:\n  " + String.join("\n  ", byLesson.values());
    }

    /** For {@code MendPattern} the learner may also type {@code mend-pattern}, its test's name, or a path to either. */
    static boolean isName(String name, String typed) {
        return name.equalsIgnoreCase(typed.strip().replaceAll("^.*[/\\\\]|(Exercise)?(\\.java)?$|-", ""));
    }
}

package kafkalab.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kafkalab.trial.Soak;
import kafkalab.trial.Trial;
import kafkalab.trial.stage.Candidate;
import kafkalab.trial.stage.Waits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that fit the trial to a real service. */
final class TrialOptions {
    /** So that a batch of records still fits in one fetch. */
    private static final int LARGEST_SAMPLE = 6_000;

    private static final int LONGEST_TIME = 86_400;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic that it reads.")
    private String topic = Candidate.TOPIC;

    @Option(names = "--group", paramLabel = "NAME", description = "The group that it joins.")
    private String group = Candidate.GROUP;

    @Option(names = "--dead-letter-topic", paramLabel = "NAME", description = "Where it puts bad records.")
    private String deadLetterTopic = Candidate.DEAD_LETTER_TOPIC;

    @Option(
            names = "--sample",
            paramLabel = "FILE",
            description = "A record's value, with {id} where the lab may put a number of nine digits.")
    private @Nullable Path sample;

    @Option(names = "--env", paramLabel = "NAME=VALUE", description = "One more variable. Repeat it for others.")
    private Map<String, String> environment = new LinkedHashMap<>();

    @Option(names = "--broker-port", paramLabel = "N", description = "For a consumer with a fixed address.")
    private int brokerPort;

    @Option(names = "--unordered", description = "Do not require a key's records to be done in order.")
    private boolean unordered;

    @Option(names = "--patience", paramLabel = "SECONDS", description = "How long to wait for progress. Default: 60.")
    private long patience = Waits.USUAL.patience().toSeconds();

    @Option(
            names = "--commit-wait",
            paramLabel = "SECONDS",
            description = "Longer than its commit interval. Default: 7.")
    private long commitWait = Waits.USUAL.commitWait().toSeconds();

    @Option(names = "--for", paramLabel = "SECONDS", description = "How long a soak lasts. Default: 120.")
    private long soakLength = Soak.USUAL.length().toSeconds();

    @Option(names = "--seed", paramLabel = "N", description = "Chooses a soak's faults. Default: 1.")
    private long seed = Soak.USUAL.seed();

    Trial trialOf(List<String> command, CommandLine parser) {
        try {
            return new Trial(
                    candidate(command),
                    new Waits(seconds("--patience", patience), seconds("--commit-wait", commitWait)),
                    new Soak(seconds("--for", soakLength), seed));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(parser, e.getMessage());
        }
    }

    private Candidate candidate(List<String> command) {
        requireTopicName("--topic", topic);
        requireTopicName("--dead-letter-topic", deadLetterTopic);
        require(!topic.equals(deadLetterTopic), "--topic and --dead-letter-topic must differ.");
        require(!group.isBlank(), "--group is empty.");
        require(brokerPort >= 0 && brokerPort <= 65_535, "--broker-port takes a number up to 65535.");
        require(!environment.containsKey(""), "--env takes NAME=VALUE, and the name is missing.");
        String value = sample == null ? Candidate.SAMPLE : read(sample);
        return new Candidate(command, environment, topic, group, deadLetterTopic, value, brokerPort, !unordered);
    }

    private static String read(Path file) {
        try {
            require(
                    Files.size(file) <= LARGEST_SAMPLE,
                    "The sample " + file + " is over " + LARGEST_SAMPLE + " bytes.");
            String text = Files.readString(file).strip();
            require(
                    text.contains(Candidate.ID),
                    "The sample " + file + " has no " + Candidate.ID + ". Put it in a field that your consumer sends"
                            + " on to the service, as in \"orderId\": \"{id}\".");
            return text;
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read the sample " + file + " as a file of UTF-8 text.", e);
        }
    }

    private static void requireTopicName(String option, String name) {
        require(
                name.matches("(?!\\.{1,2}$|__)[a-zA-Z0-9._-]{1,249}"),
                option + " is \"" + name + "\". A topic's name has only a-z, A-Z, 0-9, '.', '_' and '-', and Kafka's"
                        + " own start with two underscores.");
    }

    private static Duration seconds(String option, long value) {
        require(
                value >= 1 && value <= LONGEST_TIME,
                option + " is " + value + ". Give 1 to " + LONGEST_TIME + " seconds.");
        return Duration.ofSeconds(value);
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}

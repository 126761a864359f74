package kafkalab.scalaera.shared;

import java.io.Serializable;

/** What the lesson asks the child JVM to do on Kafka 1.1.1, and the type of the reply. */
public sealed interface Request<T extends Reply> extends Serializable {
    record Membership() implements Request<Reply.Membership> {}

    record Offsets() implements Request<Reply.Offsets> {}

    record Storage() implements Request<Reply.Storage> {}

    record Threads() implements Request<Reply.Threads> {}

    record LeaderChange() implements Request<Reply.LeaderChange> {}

    record OldClients(String newBroker, String topic, String group) implements Request<Reply.OldClients> {}

    record NewTopic() implements Request<Reply.Topic> {}

    record Send(Reply.Topic topic, int records) implements Request<Reply.Topic> {}

    record Release(String topic, String group, String offsetStorage) implements Request<Reply.Release> {}
}

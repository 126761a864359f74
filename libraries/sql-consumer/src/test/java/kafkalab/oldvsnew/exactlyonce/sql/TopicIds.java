package kafkalab.oldvsnew.exactlyonce.sql;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Uuid;

/** An admin client that only describes topics, and gives the answers that a test chose. */
final class TopicIds {
    private TopicIds() {}

    static Admin admin(Map<String, KafkaFuture<TopicDescription>> answers) {
        DescribeTopicsResult result = new DescribeTopicsResult(null, answers) {};
        return (Admin) Proxy.newProxyInstance(
                Admin.class.getClassLoader(), new Class<?>[] {Admin.class}, (admin, method, arguments) -> result);
    }

    static KafkaFuture<TopicDescription> withId(Uuid id) {
        return KafkaFuture.completedFuture(new TopicDescription("", false, List.of(), null, id));
    }
}

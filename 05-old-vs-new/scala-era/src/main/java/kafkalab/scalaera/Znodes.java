package kafkalab.scalaera;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kafkalab.scalaera.shared.Znode;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Reads ZooKeeper's tree, as {@code zookeeper-shell.sh} does. */
final class Znodes {
    private final ZooKeeper client;

    Znodes(String address) throws IOException {
        client = new ZooKeeper(address, 45_000, event -> {});
    }

    /** The node and all below it, parents first. Empty if there is no such node. */
    List<Znode> walk(String path) {
        try {
            Stat stat = new Stat();
            byte[] data = client.getData(path, false, stat);
            List<Znode> nodes = new ArrayList<>();
            nodes.add(new Znode(path, data == null ? "" : new String(data, UTF_8), stat.getEphemeralOwner() != 0));
            String prefix = path.equals("/") ? path : path + "/";
            client.getChildren(path, false).stream().sorted().forEach(child -> nodes.addAll(walk(prefix + child)));
            return nodes;
        } catch (KeeperException.NoNodeException gone) {
            return List.of();
        } catch (KeeperException e) {
            throw new IllegalStateException("Cannot read the znode " + path, e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    List<Znode> ofGroup(String group) {
        return walk("/consumers/" + group);
    }

    /** The group's commit for partition 0, or null if ZooKeeper has none. */
    @Nullable
    Long offset(String group, String topic) {
        List<Znode> node = walk("/consumers/" + group + "/offsets/" + topic + "/0");
        return node.isEmpty() ? null : Long.valueOf(node.get(0).data());
    }
}

package kafkalab.scalaera.shared;

import java.io.Serializable;
import java.util.List;

/** A node of ZooKeeper's tree. An ephemeral one lasts only as long as the session that made it. */
public record Znode(String path, String data, boolean ephemeral) implements Serializable {
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Those of the nodes that lie somewhere below a node of this name. */
    public static List<Znode> below(String name, List<Znode> nodes) {
        return nodes.stream()
                .filter(node -> node.path.contains("/" + name + "/"))
                .toList();
    }

    /** Draws nodes that come parents first, the root at the top. */
    public static List<String> tree(List<Znode> nodes) {
        return nodes.stream().map(node -> node.line(nodes.get(0))).toList();
    }

    private String line(Znode root) {
        String label = equals(root) ? path : "  ".repeat(depth() - root.depth()) + name();
        boolean worthShowing = !data.isEmpty() && !data.startsWith("{");
        return label + (worthShowing ? " = " + data : "") + (ephemeral ? "  (ephemeral)" : "");
    }

    private int depth() {
        return (int) path.chars().filter(c -> c == '/').count();
    }
}

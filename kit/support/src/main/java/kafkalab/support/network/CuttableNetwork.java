package kafkalab.support.network;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * A way to the lab's brokers that can go silent, as when a cable is pulled or a firewall drops packets. Only clients
 * that were given {@link #bootstrapServers()} are cut off. Any thread may use it.
 *
 * <p>It works with plaintext brokers on 127.0.0.1, and must be told of every broker: a client goes straight to one
 * that is left out.
 */
public final class CuttableNetwork implements AutoCloseable {
    private final Gate gate = new Gate();
    private final List<Relay> relays = new ArrayList<>();

    private CuttableNetwork() {}

    /** Opens one port for each of these brokers, such as {@code lab.cluster().address()}. */
    public static CuttableNetwork to(String bootstrapServers) {
        List<Integer> brokerPorts = AdvertisedPorts.portsOf(bootstrapServers);
        CuttableNetwork network = new CuttableNetwork();
        AdvertisedPorts advertised = new AdvertisedPorts();
        for (int brokerPort : brokerPorts) {
            Relay relay = new Relay(brokerPort, network.gate, advertised);
            advertised.redirect(brokerPort, relay.port());
            network.relays.add(relay);
        }
        network.relays.forEach(Relay::start);
        return network;
    }

    public String bootstrapServers() {
        return relays.stream()
                .map(relay -> AdvertisedPorts.HOST + ":" + relay.port())
                .collect(joining(","));
    }

    /** From now on no byte passes and no connection is closed. A new connection is accepted, and hears nothing. */
    public void silence() {
        gate.shut();
    }

    /** Lets bytes flow again, first those that were held up, as TCP does when it sends them once more. */
    public void restore() {
        gate.open();
    }

    /** Closes every connection, and drops what was held up. */
    @Override
    public void close() {
        relays.forEach(Relay::close);
    }
}

package kafkalab.benchmark.faults;

/** What can happen to a member or a broker. A member that is killed or leaves is replaced by a new one, which joins. */
enum Fault {
    KILL("a member is killed"),
    KILL_IN_REBALANCE("a member leaves, and another is killed in the rebalance"),
    PAUSE("a member is frozen for half its session"),
    FREEZE("a member is frozen until it is evicted, then resumed"),
    FREEZE_IN_REBALANCE("a member leaves, and another is frozen in the rebalance until it is evicted"),
    LEAVE("a member leaves"),
    STOP_LEADER("a partition's leader is stopped and restarted"),
    STOP_COORDINATOR("the group's coordinator is stopped and restarted"),
    LEAVE_AS_COORDINATOR_STOPS("a member leaves while the coordinator is stopped and restarted"),
    KILL_BROKER("the coordinator or a partition's leader is killed and restarted"),
    SILENCE("a member's network goes silent until it is evicted, and beyond"),
    OUTAGE("every member's handler fails for a while");

    final String description;

    Fault(String description) {
        this.description = description;
    }

    /** The other steps promise nothing in these: none has dead letters, or a lease as short as this run's session. */
    boolean isOnlyForThePool() {
        return this == SILENCE || this == OUTAGE;
    }

    boolean hitsABroker() {
        return this == STOP_LEADER
                || this == STOP_COORDINATOR
                || this == LEAVE_AS_COORDINATOR_STOPS
                || this == KILL_BROKER;
    }
}

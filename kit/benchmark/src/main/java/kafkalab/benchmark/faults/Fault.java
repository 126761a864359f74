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
    LEAVE_AS_COORDINATOR_STOPS("a member leaves while the coordinator is stopped and restarted");

    final String description;

    Fault(String description) {
        this.description = description;
    }
}

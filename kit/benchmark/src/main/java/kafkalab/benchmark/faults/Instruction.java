package kafkalab.benchmark.faults;

/** What a member's parent can tell it. Each holds until the next. */
enum Instruction {
    WORK_AS_USUAL,
    /** So that the member builds up a backlog, and has records to start for longer than a session. */
    WORK_SLOWLY,
    /** As when the service downstream is away. */
    FAIL_EVERY_RECORD,
    /** So that the member's partitions are paused, and it does not fetch. */
    HOLD_THE_OLD_TOPIC,
    LEAVE
}

package kafkalab.pool.internal.workers;

/** Carries a deserializer's failure from the {@link Decoder} to the {@link Recovery}. Users never see it. */
final class Undecodable extends Exception {
    /** Whose fault it is, as far as the decoder can tell. */
    enum Fault {
        /** Records after it have been decoded. */
        RECORD,
        /** An earlier record can still be decoded, and no other has failed. */
        PROBABLY_RECORD,
        DESERIALIZER,
        UNKNOWN
    }

    private final Exception failure;
    private final Fault fault;

    Undecodable(Exception failure, Fault fault) {
        super(null, failure, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.failure = failure;
        this.fault = fault;
    }

    Exception failure() {
        return failure;
    }

    Fault fault() {
        return fault;
    }
}

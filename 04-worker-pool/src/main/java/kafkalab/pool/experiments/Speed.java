package kafkalab.pool.experiments;

/** Records a second, and the most records that were being worked on at one moment. */
public record Speed(double perSecond, int mostAtOnce) {}

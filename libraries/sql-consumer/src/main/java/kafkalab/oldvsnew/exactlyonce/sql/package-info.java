/** A consumer that keeps its offsets in SQL, with its results. Start at {@link kafkalab.oldvsnew.exactlyonce.sql.SqlConsumer}. */
@NullMarked
package kafkalab.oldvsnew.exactlyonce.sql;

import org.jspecify.annotations.NullMarked;

/** A consumer that keeps its offsets in SQL. It needs only kafka-clients, SLF4J and a JDBC driver, so it can be copied. */
@NullMarked
package kafkalab.oldvsnew.exactlyonce.sql;

import org.jspecify.annotations.NullMarked;

package kafkalab.oldvsnew.exactlyonce.sql;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** For what SQLite cannot show: it has no network, no row locks, and no transaction that a failed statement ruins. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = TestDatabase.POSTGRES, matches = ".+", disabledReason = ".ci/postgres-check runs it")
@interface OnPostgres {}

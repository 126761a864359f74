package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import kafkalab.support.console.Narrator;

/** The payments that were sent, beside what the ledger holds. */
public record AppliedPayments(List<Long> sent, List<Long> applied, long balance) {
    public long due() {
        return sent.stream().mapToLong(Long::longValue).sum();
    }

    public List<Long> lost() {
        return applied(times -> times == 0);
    }

    public List<Long> repeated() {
        return applied(times -> times > 1);
    }

    private List<Long> applied(IntPredicate times) {
        return sent.stream()
                .filter(amount -> times.test(Collections.frequency(applied, amount)))
                .toList();
    }

    void list(Narrator out) {
        out.line("payments sent:    %s", sent);
        out.line("payments applied: %s", applied);
    }

    String inWords() {
        return "The balance is " + balance
                + (balance == due() ? ", as it should be." : ", and should be " + due() + ".")
                + (lost().isEmpty() ? "" : " Lost: " + lost() + ".")
                + (repeated().isEmpty() ? "" : " Applied twice: " + repeated() + ".");
    }
}

#include "view/account.h"

#include "guard/guard.h"
#include "support/status.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MEBIBYTES = 256, /* browsers hold no string of twice that */
    ENTRIES_BETWEEN_CHECKS = 4096,
};

typedef struct account {
    guard_site site; /* first, as the watch and the observer share a context */
    FILE *out;
    runner *running;
    call viewport, wanted_viewport;
    uint64_t entries;
} account;

static void check_output(const account *self) {
    if (fflush(self->out) != 0 || ferror(self->out)) {
        exit(fail("cannot write a temporary file: %s", strerror(errno)));
    }
    if (ftell(self->out) > (long)MOST_MEBIBYTES << 20) {
        exit(fail("%s: the page would take over %d MiB; view a shorter stretch", self->site.name,
                  MOST_MEBIBYTES));
    }
}

static void write_finger(const account *self, const call *input, uint32_t i) {
    tch_contact contact = input->contacts[i];
    tch_point point = viewport_convert(&self->viewport, (tch_point){contact.x, contact.y});
    fprintf(self->out, " %" PRId64 ":%" PRId64 " %g,%g", (int64_t)input->device,
            (int64_t)contact.id, point.x, point.y);
}

static void write_call(account *self, const call *made) {
    call named = *made;
    named.name = made->given & WITH_BULK ? runner_name(self->running, made->delegate) : made->name;
    fputs("#call ", self->out);
    command_write(&named, self->out);
    for (uint32_t i = 0; call_is_input(made) && i < made->contact_count; i++) {
        fprintf(self->out, "#finger %s", op_table[made->code].word);
        write_finger(self, made, i);
        fprintf(self->out, " %" PRIu64 "\n", made->time);
    }
    self->wanted_viewport = made->code == OP_VIEWPORT ? *made : self->viewport;
}

static void write_verdicts(const account *self, const journal_entry *all) {
    journal_entry one = *all;
    one.head.value = 1;
    for (; one.verdicts < all->verdicts + all->head.value; one.verdicts++) {
        if (one.verdicts->reach != TCH_REACH_OUTSIDE) {
            runner_trace(self->running, &one, self->out);
        }
    }
}

static void write_entry(void *context, const journal_entry *entry, const char *name) {
    account *self = context;
    entry_head head = entry->head;
    if (!self->running) {
        return;
    }
    if (++self->entries % ENTRIES_BETWEEN_CHECKS == 0) {
        check_output(self);
    }
    if (head.type == ENTRY_CALL) {
        write_call(self, entry->made);
    } else if (head.type == ENTRY_RETURN) {
        self->viewport = head.value == TCH_OK ? self->wanted_viewport : self->viewport;
        self->wanted_viewport = self->viewport;
        fprintf(self->out, "#return %s\n", tch_status_string(head.value));
    } else if (head.type == ENTRY_QUESTION) {
        fprintf(self->out, "#shape %s %s\n", runner_name(self->running, head.value),
                head.outside ? "no" : "yes");
    } else if (head.type == ENTRY_LEAVE) {
        fprintf(self->out, "#leave %s\n", head.value ? "yes" : "no");
    } else if (head.type == ENTRY_VERDICTS) {
        write_verdicts(self, entry);
    } else if (head.type == ENTRY_CALLBACK && head.hook == HOOK_RELEASE) {
        fprintf(self->out, "%s release\n", name);
    } else if (head.type == ENTRY_CALLBACK) {
        runner_trace(self->running, entry, self->out);
    }
}

static void explain_landings(account *self, const call *input) {
    for (uint32_t i = 0; i < input->contact_count; i++) {
        tch_contact contact = input->contacts[i];
        tch_point point = viewport_convert(&self->viewport, (tch_point){contact.x, contact.y});
        fputs("#why", self->out);
        write_finger(self, input, i);
        fputc('\n', self->out);
        runner_step(self->running,
                    &(call){OP_WHY, .reals = {point.x, point.y}, .line = input->line});
    }
}

run_result account_write(const tch_engine *engine, const scenario *s, const char *file,
                         bool explains, FILE *out) {
    account self = {{.name = file}, out, .viewport = {OP_VIEWPORT, .reals = {0, 0, 1, 1}}};
    runner_config config = {.engine = engine,
                            .check = true,
                            .watch = guard_command,
                            .observe = write_entry,
                            .watch_context = &self};
    runner *running = self.running = runner_create(&config, s->max_touches);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < s->calls.count; i += command_length(&s->calls.items[i])) {
        const call *command = &s->calls.items[i];
        fprintf(out, "#step %" PRIu32 " ", command->line);
        command_write(command, out);
        if (explains && (command->code == OP_BEGAN || command->code == OP_TAP)) {
            explain_landings(&self, command);
        }
        goes_on = runner_step(running, command);
    }
    self.running = NULL;
    run_result result = runner_finish(running);
    for (size_t i = 0; i < result.faults.count; i++) {
        const checker_fault *fault = &result.faults.items[i];
        fprintf(out, "#fault %" PRIu32 " %s broke the rule '%s': %s. The rule: %s\n", fault->line,
                engine->name, rule_name(fault->broken), fault->message,
                rule_promise(fault->broken));
    }
    check_output(&self);
    return result;
}

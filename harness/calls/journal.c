#include "calls/journal.h"

static size_t contact_bytes(const call *made) {
    return made->contact_count * sizeof(tch_contact);
}

static size_t detail_bytes(const call *made) {
    return made->details ? made->contact_count * sizeof(tch_detail) : 0;
}

/* The call is kept whole, with its contacts and details behind it. */
static void keep_pointers(journal *log, const call *made) {
    size_t size = sizeof *made + contact_bytes(made) + detail_bytes(made);
    call *kept = (call *)journal_keep_head(log, (entry_head){ENTRY_CALL, .detailed = true}, size);
    *kept = *made;
    tch_contact *contacts = (tch_contact *)(kept + 1);
    for (uint32_t i = 0; i < made->contact_count; i++) {
        contacts[i] = made->contacts[i];
        if (made->details) {
            ((tch_detail *)(contacts + made->contact_count))[i] = made->details[i];
        }
    }
}

/* Plain input is kept short, being most calls. */
void journal_keep_call(journal *log, const call *made) {
    if (call_has_pointers(made)) {
        keep_pointers(log, made);
    } else if (call_is_input(made)) {
        entry_head head = {ENTRY_CALL, (uint8_t)made->code, 1, .value = made->contact_count};
        unsigned char *body = journal_keep_head(log, head, sizeof made->time + contact_bytes(made));
        memcpy(body, &made->time, sizeof made->time);
        memcpy(body + sizeof made->time, made->contacts, contact_bytes(made));
    } else {
        *(call *)journal_keep_head(log, (entry_head){.type = ENTRY_CALL}, sizeof *made) = *made;
    }
}

void journal_add(journal *log, const journal_entry *entry) {
    entry_head head = entry->head;
    if (!log->start) {
        journal_show(log, entry);
    } else if (head.type == ENTRY_CALL) {
        journal_keep_call(log, entry->made);
    } else if (entry->gesture) {
        *(tch_gesture *)journal_keep_head(log, head, sizeof(tch_gesture)) = *entry->gesture;
    } else if (entry->sample) {
        memcpy(journal_keep_head(log, head, KEPT_SAMPLE_SIZE), entry->sample, 3 * sizeof(float));
    } else if (head.type != ENTRY_VERDICTS && head.type != ENTRY_ANSWER) {
        journal_add_touches(log, head, entry->touches);
    }
}

static const unsigned char *read_pointers(call *made, const unsigned char *body) {
    *made = *(const call *)body;
    made->contacts = (const tch_contact *)(body + sizeof *made);
    made->details =
        made->details ? (const tch_detail *)(made->contacts + made->contact_count) : NULL;
    return body + sizeof *made + contact_bytes(made) + detail_bytes(made);
}

const journal_entry *journal_next(journal_cursor *cursor) {
    if (cursor->at == cursor->end) {
        return NULL;
    }
    journal_entry *entry = &cursor->entry;
    *entry = (journal_entry){.head = *(const entry_head *)cursor->at, .touches = cursor->pointers};
    const unsigned char *body = cursor->at + sizeof(entry_head);
    entry_head head = entry->head;
    if (head.type == ENTRY_CALL && head.detailed) {
        body = read_pointers(&cursor->input, body);
        entry->made = &cursor->input;
    } else if (head.type == ENTRY_CALL && head.count) {
        cursor->input = (call){.code = head.hook,
                               .time = *(const uint64_t *)body,
                               .contacts = (const tch_contact *)(body + sizeof(uint64_t)),
                               .contact_count = head.value};
        entry->made = &cursor->input;
        body += sizeof(uint64_t) + head.value * sizeof(tch_contact);
    } else if (head.type == ENTRY_CALL) {
        entry->made = (const call *)body;
        body += sizeof(call);
    } else if (entry_has_gesture(head)) {
        entry->gesture = (const tch_gesture *)body;
        body += sizeof(tch_gesture);
    } else if (head.hook == HOOK_ACCELERATED || head.type == ENTRY_QUESTION) {
        entry->sample = (const float *)body;
        body += KEPT_SAMPLE_SIZE;
    } else {
        for (size_t i = 0; i < head.count; i++, body += KEPT_TOUCH_SIZE) {
            cursor->pointers[i] = memcpy(&cursor->touches[i], body, KEPT_TOUCH_SIZE);
            if (head.detailed) {
                memcpy((char *)&cursor->touches[i] + offsetof(tch_touch, device),
                       body + KEPT_TOUCH_SIZE, KEPT_DETAIL_SIZE);
                body += KEPT_DETAIL_SIZE;
            }
        }
    }
    cursor->at = body;
    return entry;
}

#include "worker/transcript.h"

#include "support/rng.h"
#include "worker/protocol.h"

#include <inttypes.h>

static uint64_t mix(uint64_t hash, uint64_t value) {
    return rng_next(&(rng){hash ^ value});
}

/* No handler can tell one NaN from another, and 0 from -0 hardly. */
static float plain(float value) {
    return isnan(value) ? NAN : value + 0.0F;
}

static uint64_t mix_pair(uint64_t hash, float x, float y) {
    union {
        float reals[2];
        uint64_t bits;
    } pair = {{plain(x), plain(y)}};
    return mix(hash, pair.bits);
}

static void add_line(transcript *run, uint64_t hash) {
    hash = mix(hash, run->line);
    run->digest = mix(run->digest, hash);
    run->unordered_digest += hash;
    if (run->text) {
        fprintf(run->text, "%0*" PRIu32 "\t", TRANSCRIPT_DIGITS, run->line);
    }
}

static void write_point(FILE *out, const char *format, tch_point point) {
    fprintf(out, "%s %.9g,%.9g", format, plain(point.x), plain(point.y));
}

static void add_touch(transcript *run, uint64_t hash, entry_head head, const char *name,
                      const tch_touch *touch) {
    hash = mix(mix(mix(hash, touch->slot), touch->id), touch->time);
    hash = mix_pair(hash, touch->point.x, touch->point.y);
    hash = mix_pair(hash, touch->previous.x, touch->previous.y);
    if (head.detailed) {
        hash = mix(mix_pair(hash, touch->pressure, touch->buttons) + touch->kind, touch->device);
    }
    add_line(run, mix_pair(hash, touch->start.x, touch->start.y));
    FILE *out = run->text;
    if (!out) {
        return;
    }
    fprintf(out, "%s %s %" PRIu32 "@%g,%g", name, hook_words[head.hook], touch->slot,
            plain(touch->point.x), plain(touch->point.y));
    if (head.detailed) {
        fputs(touch_details_text(touch, (char[DETAILS_ROOM]){0}), out);
    }
    if (head.count > 1) {
        fprintf(out, " (one of %u)", head.count);
    }
    fprintf(out, "\t%s, id %" PRId64 ", time %" PRIu64, head.standard ? "standard" : "targeted",
            (int64_t)touch->id, touch->time);
    write_point(out, ", at", touch->point);
    write_point(out, " from", touch->previous);
    write_point(out, " start", touch->start);
    fputc('\n', out);
}

static void add_gesture(transcript *run, uint64_t hash, const char *name,
                        const journal_entry *entry) {
    const tch_gesture *g = entry->gesture;
    hash = mix_pair(mix(hash, g->time), g->point.x, g->point.y);
    hash = mix_pair(mix_pair(hash, g->delta.x, g->delta.y), g->scale, g->rotation);
    add_line(run, mix_pair(hash, g->velocity.x, g->velocity.y));
    if (run->text) {
        fprintf(run->text, "%s %s %g,%g\ttime %" PRIu64, name, hook_words[entry->head.hook],
                plain(g->point.x), plain(g->point.y), g->time);
        write_point(run->text, ", at", g->point);
        write_point(run->text, " by", g->delta);
        write_point(run->text, " scale and rotation", (tch_point){g->scale, g->rotation});
        write_point(run->text, " velocity", g->velocity);
        fputc('\n', run->text);
    }
}

static void add_callback(transcript *run, const journal_entry *entry, const char *name) {
    entry_head head = entry->head;
    uint64_t hash =
        mix(head.value, (uint64_t)(head.hook << 9 | head.count << 1 | head.standard) << 32);
    for (size_t i = 0; i < head.count; i++) {
        add_touch(run, hash, head, name, entry->touches[i]);
    }
    if (head.count) {
        return;
    }
    if (entry->gesture) {
        add_gesture(run, hash, name, entry);
        return;
    }
    const float *sample = entry->sample ? entry->sample : (const float[3]){0};
    add_line(run, mix_pair(mix_pair(hash, sample[0], sample[1]), sample[2], 0));
    if (run->text) {
        fprintf(run->text, "%s %s\t%.9g,%.9g,%.9g\n", name, hook_words[head.hook], plain(sample[0]),
                plain(sample[1]), plain(sample[2]));
    }
}

void transcript_read(transcript *run, const journal_entry *entry, const char *name) {
    entry_head head = entry->head;
    /* Which allocation is the Nth is no behaviour, so from here on two sound builds may differ. */
    run->closed |= head.type == ENTRY_CALL && entry->made->code == OP_FAIL_ALLOCATION;
    if (head.type == ENTRY_CALLBACK && !head.outside) {
        add_callback(run, entry, name);
    }
}

void transcript_refuse(transcript *run, const char *why) {
    add_line(run, UINT64_MAX);
    if (run->text) {
        fprintf(run->text, "engine refusal\t%s\n", why);
    }
}

/* What the monitors know: the scene as calls have made it, the fingers that were fed in, and who
 * holds which. It predicts no callback.
 *
 * A round is one outermost call with all that runs inside it. What a callback asks for may take
 * hold at any moment up to the end of its round, so debts fall due only then. */
#ifndef CHECKER_CONTRACT_STATE_H
#define CHECKER_CONTRACT_STATE_H

#include "calls/forest.h"
#include "checker/contract/contract.h"
#include "checker/index.h"

#include <sys/queue.h>

enum { FINGER_BUCKETS = 64 };

/* Names a call, to ask later whether it has returned. Zero has. */
typedef struct call_mark {
    uint64_t serial;
    size_t depth;
} call_mark;

/* One delegate's handler of one kind, through all its registrations. */
typedef struct member {
    index_entry entry; /* first, so that the two convert; its rank and bounds */
    uint32_t delegate, node;
    handler_kind kind;
    uint8_t phases;
    bool registered, swallow, intercept, has_circle;
    circle shape;
    bool shapeless;  /* its bounds are malformed, so what they hold is up to the engine */
    bool destroyed;  /* its node's destruction was what removed it */
    bool in_arrears; /* it was owed an end, which may yet come */
    call_mark grace; /* once removed, it may be called until this returns */
    uint64_t changed_in, offered_in; /* rounds */
    uint64_t picked_by;              /* the serial of a pick */
    LIST_ENTRY(member) among_all, among_node;
    LIST_HEAD(, hold) holds;
} member;

typedef struct party {
    member members[KIND_COUNT];
    bool owed_release;
} party;

/* A point in a node's space. If x is NaN, designs differ over it, unless it is nowhere. */
typedef struct spot {
    double x, y, error;
    double skew, scale; /* of the transforms so far: how unevenly they stretch, and how much */
    bool is_nowhere;    /* clearly off the line that the space has collapsed to */
} spot;

typedef struct place {
    int32_t z;
    bool hidden, clips, modal;
    tch_rect clip;
    uint64_t changed_in, moved_in, reached_in; /* rounds */
    LIST_HEAD(, member) members;

    bool is_space;  /* it has had a transform */
    uint32_t space; /* the nearest such node, or 0 */
    tch_transform transform;
    LIST_ENTRY(place) among_spaces;
    struct { /* the latest result of spot_in */
        uint64_t layout;
        tch_point point;
        spot at;
        struct place *next_down;
    } located;
} place;

/* One id, from the round in which it is first named to the end of that in which it is lifted. */
typedef struct finger {
    uint64_t id, device; /* the first is from finger_key */
    bool down;
    bool doubtful; /* malformed or ambiguous input has named it, so it may be given any callback */
    bool has_moved, was_swallowed;
    tch_point start, rest;       /* where it began, and where the round found it */
    uint64_t named_in, began_in; /* rounds */
    uint64_t named_by;           /* the serial of the latest call to do so */
    call_mark in_flight;         /* the outermost open input that names it */
    bool in_company;             /* that input names others too */

    /* Of the round `named_in`. */
    ARRAY(tch_point) fed;
    uint8_t lifts; /* a set of phases */
    bool reborn;   /* it was lifted, and began again */
    bool offered;
    const struct hold *swallower;

    LIST_HEAD(, hold) holds;
    LIST_ENTRY(finger) among_all, among_bucket;
} finger;

/* A handler has heard a finger begin, and did not decline it. */
typedef struct hold {
    member *holder;
    finger *held;
    uint64_t key;      /* what the engine calls the touch: its id, or else its slot */
    bool swallows;     /* as the registration that was offered it does */
    bool closed;       /* it has had its end */
    bool orphaned;     /* its handler was removed */
    bool owes_nothing; /* the engine may go on with it, but need not */
    bool overheard;    /* it comes by a path that each event finds anew */
    tch_point start, last;
    size_t fed_position;                        /* where to look first in held->fed */
    uint64_t opened_in, heard_in, caught_up_in; /* rounds */
    uint64_t upsets;                            /* contract.upsets when it opened */
    LIST_ENTRY(hold) among_holder, among_held;
} hold;

/* A pointer has entered a watcher, and not left. */
typedef struct stay {
    const member *watcher;
    uint64_t key, device;
    bool hovers;
    bool must_end; /* in this round */
} stay;

typedef struct open_call {
    call made; /* but not its contacts */
    uint64_t serial;
    bool added; /* it registered a handler, which a failure takes back */
} open_call;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by owner, and there is one */
struct contract {
    checker_config config;
    uint32_t features, dialect, traits, finger_limit;
    fault_list *faults;

    /* contract.c */
    ARRAY(open_call) calls;
    ARRAY(hold *) callbacks; /* for each that is open: the hold that its answer decides, or NULL */
    bool unprompted;         /* the outermost callback came outside any call */
    uint64_t serials, round;
    uint64_t nested_in;     /* the latest round in which a callback made a call */
    uint64_t misoffered_in; /* and in which the wrong handler was called */
    uint64_t upsets;        /* counts the things for which an engine may cancel a touch */

    /* scene.c */
    ARRAY(party *) parties;
    LIST_HEAD(, member) registered; /* the newest first */
    point_index targeted;
    forest tree;
    ARRAY(place *) places;
    size_t modals;
    uint64_t reshaped_in; /* round: a handler came or went, or a node went or moved */

    /* spaces.c */
    LIST_HEAD(, place) spaces;
    uint64_t layout;      /* counts the changes to spaces, from the first transform on */
    uint64_t respaced_in; /* the round of the latest */

    /* fingers.c */
    LIST_HEAD(, finger) fingers, buckets[FINGER_BUCKETS];
    size_t finger_count;
    ARRAY(finger *) named; /* in this round */
    uint64_t last_id;
    bool has_pointers; /* a call has given touches a device */
    call viewport;
    bool converts;              /* there is a viewport */
    bool off, failing;          /* dispatch is, or may be; allocations may */
    uint64_t off_in, turned_in; /* rounds: dispatch was off; the viewport changed */
    bool calm;                  /* since all fingers were up, they have only come down */

    /* crossings.c */
    ARRAY(stay) stays;

    /* probe.c */
    struct {
        bool begun;
        unsigned stage, step;
        uint32_t delegate, next_node;
        const member *next_target;
        call made;
        tch_contact contacts[TCH_MAX_TOUCHES];
    } probe;
};

static inline call_mark current_call(const contract *c) {
    return (call_mark){c->calls.items[c->calls.count - 1].serial, c->calls.count - 1};
}

static inline bool is_open(const contract *c, call_mark mark) {
    return mark.depth < c->calls.count && c->calls.items[mark.depth].serial == mark.serial;
}

static inline uint32_t parent_of(const contract *c, uint32_t node) {
    return c->tree.nodes.items[node].parent;
}

/* Engines round differently, most of all through a viewport. */
static inline float slack_at(const contract *c, float value) {
    bool rounds = c->converts && (c->traits & TCH_TRAIT_INTEGERS);
    return (rounds ? 1.0F : 1e-3F) + 1e-6F * fabsf(value);
}

static inline bool is_near(const contract *c, tch_point a, tch_point b) {
    return fabsf(a.x - b.x) <= slack_at(c, b.x) && fabsf(a.y - b.y) <= slack_at(c, b.y);
}

static inline bool is_shapeless(tch_rect r) {
    return !isfinite(r.x + r.w) || !isfinite(r.y + r.h) || r.w < 0 || r.h < 0;
}

static inline tch_point latest_point(const contract *c, const finger *f) {
    return f->named_in == c->round && f->fed.count ? f->fed.items[f->fed.count - 1] : f->rest;
}

/* A point's arguments for "%g,%g". */
#define AT(point) (double)(point).x, (double)(point).y

/* contract.c. The message is the handler's name, if there is a handler, and then the rest. */
void report(contract *c, rule broken, const member *m, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
const char *name_for_report(const contract *c, const member *m);

/* scene.c */
party *party_numbered(contract *c, uint32_t delegate);
void scene_called(contract *c, open_call *open);
void scene_returned(contract *c, const open_call *open, bool accepted);
void member_refile(contract *c, member *m); /* in its node's space */
void scene_free(contract *c);

/* spaces.c */
spot spot_in(const contract *c, uint32_t node, tch_point point);
void members_search(contract *c, tch_point point); /* starts a search of c->targeted */
void space_transform(contract *c, uint32_t node, const tch_transform *transform);
void space_refresh(contract *c, uint32_t root); /* after a change of its parent */

/* answers.c: pick, and the conversions of transform */
void judge_query(contract *c, const journal_entry *entry);

/* crossings.c */
void judge_crossing(contract *c, const member *m, unsigned hook, const tch_touch *pointer);
void crossings_called(contract *c, const call *made);
void crossings_forget(contract *c, const member *m); /* it has a new registration */
void crossings_rest(contract *c, bool accepted);     /* after fingers_rest */

/* fingers.c */
/* On device 0 it is the id. Given a key, it gives the id back. */
uint64_t finger_key(const contract *c, uint64_t device, uint64_t id);
bool call_names_key(const contract *c, const call *input, uint64_t key);
finger *finger_with_id(const contract *c, uint64_t id); /* or NULL */
void fingers_called(contract *c, const call *made);
void fingers_returned(contract *c, const call *made, bool accepted);
void fingers_rest(contract *c);
void fingers_free(contract *c);
void hold_free(hold *h);

/* hearing.c: removed, destroyed, stray, paired and points */
bool judge_presence(contract *c, const member *m, unsigned hook, tch_point point);
hold *judge_hearing(contract *c, member *m, tch_phase phase, const tch_touch *touch);
void judge_debts(contract *c, const finger *f);

/* offers.c: visible, clip, bounds, transform, shape and swallow; frozen and fingers */
rule barrier_at(const contract *c, const member *m, tch_point point, bool anywhere);
bool is_clearly_under(const contract *c, const member *m, tch_point point);
bool is_in_front(const contract *c, const member *front, const member *back);
void judge_offer(contract *c, member *m, finger *f, tch_point point);
void judge_reach(contract *c, const finger *f);

#endif

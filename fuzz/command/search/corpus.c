#include "command/search/corpus.h"

#include "command/workers/worker.h"
#include "support/text.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CONTENDERS = 3 };

typedef struct entry {
    char *text; /* NULL once it is dropped */
    uint64_t spent_ns;
    uint32_t held;  /* features */
    uint32_t place; /* among the living */
    bool is_stored;
} entry;

typedef struct features {
    cost_level *costs; /* shared with the workers */
    int descriptor;
    member *holders;
    uint64_t edges;
} features;

struct corpus {
    pthread_mutex_t lock;
    ARRAY(entry) entries; /* by member */
    ARRAY(member) living;
    features sides[SIDE_COUNT];
};

corpus *corpus_create(void) {
    corpus *all = memory_zeroed(1, sizeof *all);
    pthread_mutex_init(&all->lock, NULL);
    *ARRAY_PUSH(all->entries) = (entry){0};
    for (features *of = all->sides; of < all->sides + SIDE_COUNT; of++) {
        of->costs = shared_memory(FEATURE_COUNT * sizeof(cost_level), &of->descriptor);
        of->holders = memory_zeroed(FEATURE_COUNT, sizeof(member));
    }
    return all;
}

void corpus_destroy(corpus *all) {
    for (features *of = all->sides; of < all->sides + SIDE_COUNT; of++) {
        munmap(of->costs, FEATURE_COUNT * sizeof(cost_level));
        close(of->descriptor);
        free(of->holders);
    }
    for (size_t i = 0; i < all->entries.count; i++) {
        free(all->entries.items[i].text);
    }
    free(all->entries.items);
    free(all->living.items);
    pthread_mutex_destroy(&all->lock);
    free(all);
}

int corpus_costs(const corpus *all, side of) {
    return all->sides[of].descriptor;
}

static member admit(corpus *all, const candidate *offered) {
    member added = (member)all->entries.count;
    *ARRAY_PUSH(all->entries) =
        (entry){name_copy(offered->text), .place = (uint32_t)all->living.count,
                .is_stored = offered->is_stored};
    return *ARRAY_PUSH(all->living) = added;
}

static void let_go(corpus *all, member holder) {
    entry *loser = &all->entries.items[holder];
    if (holder && --loser->held == 0) {
        member last = all->living.items[--all->living.count];
        all->living.items[loser->place] = last;
        all->entries.items[last].place = loser->place;
        free(loser->text);
        loser->text = NULL;
    }
}

static bool is_new_edge(const features *of, uint32_t feature) {
    const member *ranges = &of->holders[feature - feature % RANGES];
    member any = 0;
    for (size_t i = 0; i < RANGES; i++) {
        any |= ranges[i];
    }
    return !any;
}

void corpus_offer(corpus *all, candidate *offered, side of, uint32_t cost, const uint32_t *gains,
                  size_t count) {
    features *known = &all->sides[of];
    cost_level level = level_of(cost);
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < count; i++) {
        uint32_t feature = gains[i] % FEATURE_COUNT;
        if (!level_is_gain(level, known->costs[feature])) {
            continue;
        }
        if (!all->entries.items[offered->kept].text) {
            offered->kept = admit(all, offered);
        }
        known->edges += is_new_edge(known, feature);
        all->entries.items[offered->kept].held++;
        let_go(all, known->holders[feature]);
        known->holders[feature] = offered->kept;
        known->costs[feature] = level;
    }
    pthread_mutex_unlock(&all->lock);
}

char *corpus_pick(corpus *all, rng *random, member *picked) {
    pthread_mutex_lock(&all->lock);
    const entry *entries = all->entries.items;
    *picked = 0;
    for (int i = 0; i < CONTENDERS && all->living.count; i++) {
        member rival = all->living.items[rng_below(random, (uint32_t)all->living.count)];
        *picked = !*picked || entries[rival].spent_ns < entries[*picked].spent_ns ? rival : *picked;
    }
    char *text = name_copy(*picked ? entries[*picked].text : "");
    pthread_mutex_unlock(&all->lock);
    return text;
}

void corpus_charge(corpus *all, member parent, uint64_t ns) {
    pthread_mutex_lock(&all->lock);
    all->entries.items[parent].spent_ns += ns;
    pthread_mutex_unlock(&all->lock);
}

uint64_t corpus_edges(corpus *all) {
    pthread_mutex_lock(&all->lock);
    uint64_t edges = all->sides[SIDE_NOW].edges;
    pthread_mutex_unlock(&all->lock);
    return edges;
}

size_t corpus_size(corpus *all) {
    pthread_mutex_lock(&all->lock);
    size_t size = all->living.count;
    pthread_mutex_unlock(&all->lock);
    return size;
}

/* A file is named after its text, so one that is there needs no writing. */
static bool store(const char *folder, const char *text) {
    char *path = memory_format("%s/%016" PRIx64, folder, text_hash(text));
    FILE *file = fopen(path, "wxe");
    bool stored = !file && errno == EEXIST;
    if (file) {
        stored = fputs(text, file) >= 0;
        stored &= fclose(file) == 0;
    }
    if (!stored) {
        fail("%s: %s", path, strerror(errno));
    }
    free(path);
    return stored;
}

bool corpus_store(corpus *all, const char *folder) {
    bool stored = true;
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; stored && i < all->living.count; i++) {
        entry *kept = &all->entries.items[all->living.items[i]];
        stored = kept->is_stored = kept->is_stored || store(folder, kept->text);
    }
    pthread_mutex_unlock(&all->lock);
    return stored;
}

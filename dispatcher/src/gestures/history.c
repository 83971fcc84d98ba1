#include "history.h"

/* The slope of the least-squares line through the samples of the window, back to the last pause. */
fine_point tchi_history_velocity(const history *past, const tempo *beat, uint64_t now) {
    const tch_sample *latest = history_latest(past);
    if (now > latest->time && now - latest->time >= beat->pause) {
        return (fine_point){0, 0};
    }
    double count = 0, sum_t = 0, sum_tt = 0;
    fine_point sum = {0, 0}, sum_by_t = {0, 0};
    uint64_t later = latest->time;
    for (uint32_t back = 0; back < HISTORY_SAMPLES && back <= past->latest; back++) {
        const tch_sample *sample = &past->ring[(past->latest - back) % HISTORY_SAMPLES];
        if (later - sample->time >= beat->pause || latest->time - sample->time > beat->window) {
            break;
        }
        later = sample->time;
        double t = -(double)(latest->time - sample->time) / (double)beat->ticks_per_second;
        double x = (double)sample->point.x - latest->point.x;
        double y = (double)sample->point.y - latest->point.y;
        count++;
        sum_t += t;
        sum_tt += t * t;
        sum = (fine_point){sum.x + x, sum.y + y};
        sum_by_t = (fine_point){sum_by_t.x + x * t, sum_by_t.y + y * t};
    }
    /* Samples that are this close were stamped in a burst, so their times tell nothing. */
    if (latest->time - later < beat->spacing) {
        return (fine_point){0, 0};
    }
    double spread = count * sum_tt - sum_t * sum_t;
    return (fine_point){(count * sum_by_t.x - sum_t * sum.x) / spread,
                        (count * sum_by_t.y - sum_t * sum.y) / spread};
}

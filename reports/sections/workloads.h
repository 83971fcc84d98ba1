/* Where each workload's chart goes, and what it says. */
#ifndef REPORTS_WORKLOADS_H
#define REPORTS_WORKLOADS_H

#include "page/page.h"

typedef struct workload_summary {
    const char *name;
    section home;
    const char *variant, *description; /* to be shown in this order; either may be empty */
    bool is_of_memory;                 /* its figure is bytes, and not time */
} workload_summary;

/* An unknown workload is charted too, without a description. */
workload_summary workload_summary_of(const char *name);

#endif

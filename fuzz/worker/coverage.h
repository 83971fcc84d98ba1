/* The counters that clang's -fsanitize-coverage puts in each module of this process. */
#ifndef FUZZ_COVERAGE_H
#define FUZZ_COVERAGE_H

#include "worker/protocol.h"

/* Each module calls this as it is loaded. The counters must outlive the process's last run. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end);

size_t coverage_edge_count(void);
void coverage_clear(void);

/* Lists up to `room` of the features met since the last clearing that are a gain at this cost, and
 * clears. `costs` is by feature. */
size_t coverage_take_gains(const cost_level *costs, cost_level cost, uint32_t *gains, size_t room);

#endif

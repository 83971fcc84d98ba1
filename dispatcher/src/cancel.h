/* Taking touches away from some of the handlers that hear them, while the touches go on. */
#ifndef TCH_CANCEL_H
#define TCH_CANCEL_H

#include "router.h"

/* Cancels the stolen touches for everyone but their thieves. */
void tch_tell_victims(tch_dispatcher *d);

INLINE void after_callback(tch_dispatcher *d) {
    if (UNLIKELY(d->stolen)) {
        tch_tell_victims(d);
    }
}

#endif

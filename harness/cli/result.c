#include "cli/result.h"

const char build_version[] = "0.1.0";
const char build_commit[] = "unknown";

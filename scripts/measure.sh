#!/usr/bin/env bash
# The job of ./dev run.
set -euo pipefail
cd "$(dirname "$0")/.."

build/release/bin/touchstone stress --handlers 10000 --rate 8000 --fingers 10

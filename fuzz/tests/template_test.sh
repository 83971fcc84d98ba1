#!/usr/bin/env bash
# The workflow template's script, on a project made of the template and the example engine.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

cp -r "$root/fuzz/template" base
cp "$root"/harness/engine/example/*.[ch]pp base/fuzz
echo 'int class = 1;' >base/fuzz/only_c.c
mkdir base/fuzz/known
printf '# serial: <it is> & "was"\ntargeted a swallow\ntargeted b swallow\ntap 0 0 0\n' >base/fuzz/known/serial.scn
cp -r base head

export PATH=${tool%/*}:$PATH TOUCHSTONE_SOURCE=$root GATE_EXECUTIONS=1000 GATE_WORKLOADS='^tap/.*/10$'
export GITHUB_STEP_SUMMARY=$PWD/step-summary.md

# junit_has XPATH
junit_has() {
    xmllint --xpath "$1" gate/junit.xml >/dev/null || die "junit.xml lacks $1"
}

sed -i 's/bridge->exclusive = desc->swallow/bridge->exclusive = false/' head/fuzz/adapter.cpp
exits 1 head/ci/touchstone-gate.sh base head gate
junit_has '//testcase[@classname="new"]/failure[contains(., "swallow")]'
# Without swallowing, a tap is offered to every handler.
junit_has '//testcase[@name="speed"]/failure[contains(., "WORSE") and contains(., "TouchManager")]'
junit_has '//testcase[@classname="unjudged"][@name="serial"]/skipped'
holds '.summary | length > 0' gate/speed-head.json
prints 0 '## Touchstone: FAILED' cat step-summary.md
matches '^### New: `difference-'
matches '^    targeted .* swallow'

# From here on the plug-ins stay as they are.
echo '#!/bin/sh' | tee {base,head}/ci/build-plugins.sh >/dev/null
export GATE_ALLOW='leak difference'
exits 1 head/ci/touchstone-gate.sh base head gate
junit_has '/testsuite[@failures=1]/testcase[@name="speed"]/failure'
cp gate/base/*.so gate/head
GATE_RULES=contract exits 0 head/ci/touchstone-gate.sh base head gate
junit_has '//testcase[@classname="fixed"][@name="serial"]'
junit_has '/testsuite[@failures=0][@errors=0]'

echo 'exit 1' >>head/ci/build-plugins.sh
exits 2 head/ci/touchstone-gate.sh base head gate
junit_has '/testsuite[@tests=1]/testcase[@name="build"]/error'
prints 0 '## Touchstone: no verdict' cat gate/summary.md

#include "shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <map>
#include <sstream>

namespace {

// Makes one document of several groups. Leaves out the repetitions that did not run, and the
// suffixes that settings add to a name.
class Reporter final : public benchmark::JSONReporter {
  public:
    int64_t families_done = 0;

    bool ReportContext(const Context &context) override {
        return families_done > 0 || JSONReporter::ReportContext(context);
    }
    void Finalize() override {
    }
    void Close() {
        JSONReporter::Finalize();
    }
    void ReportRuns(const std::vector<Run> &runs) override {
        std::vector<Run> kept;
        for (const Run &run : runs) {
            if (!run.error_occurred || !run.error_message.empty()) {
                kept.push_back(run);
                kept.back().family_index += families_done;
                kept.back().run_name = {};
                kept.back().run_name.function_name = run.run_name.function_name;
            }
        }
        JSONReporter::ReportRuns(kept);
    }
};

void repeat(benchmark::State &state, const shim_suite *suite, size_t index) {
    auto iterations = static_cast<benchmark::IterationCount>(suite->prepare(suite->context, index));
    shim_outcome outcome = {};
    while (state.KeepRunningBatch(iterations)) {
        outcome = suite->repeat(suite->context, index);
        state.SetIterationTime(static_cast<double>(outcome.ns) * 1e-9);
    }
    // After the loop, because the library insists that all repetitions have equal iterations.
    if (outcome.error) {
        state.SkipWithError(outcome.error);
    }
}

} // namespace

// The analyser cannot see that the library owns what is registered.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
char *shim_run(const shim_suite *suite) {
    char program[] = "touchstone";
    char interleave[] = "--benchmark_enable_random_interleaving=true";
    char *argv[] = {program, interleave, nullptr};
    int argc = 2;
    benchmark::Initialize(&argc, argv);
    std::map<size_t, std::vector<size_t>> groups;
    for (size_t i = 0; i < suite->count; i++) {
        groups[suite->group(suite->context, i)].push_back(i);
    }
    std::ostringstream json;
    Reporter reporter;
    reporter.SetOutputStream(&json);
    for (const auto &group : groups) {
        for (size_t i : group.second) {
            benchmark::RegisterBenchmark(suite->name(suite->context, i), repeat, suite, i)
                ->Iterations(1)
                ->Repetitions(suite->repetitions)
                ->ReportAggregatesOnly(false)
                ->Unit(benchmark::kNanosecond)
                ->UseManualTime();
        }
        reporter.families_done +=
            static_cast<int64_t>(benchmark::RunSpecifiedBenchmarks(&reporter, "all"));
        benchmark::ClearRegisteredBenchmarks();
    }
    reporter.Close();
    return strdup(json.str().c_str());
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

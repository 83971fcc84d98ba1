#include "shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <sstream>

namespace {

using Run = benchmark::BenchmarkReporter::Run;

Run aggregate(const std::vector<Run> &runs, const benchmark::internal::Statistics &statistic) {
    Run result = runs.front();
    result.run_type = Run::RT_Aggregate;
    result.aggregate_name = statistic.name_;
    result.aggregate_unit = statistic.unit_;
    result.iterations = static_cast<benchmark::IterationCount>(runs.size());
    double scale = statistic.unit_ == benchmark::kTime ? static_cast<double>(runs.size()) : 1;
    for (double Run::*seconds : {&Run::real_accumulated_time, &Run::cpu_accumulated_time}) {
        std::vector<double> each;
        each.reserve(runs.size());
        for (const Run &run : runs) {
            each.push_back(run.*seconds / static_cast<double>(run.iterations));
        }
        result.*seconds = statistic.compute_(each) * scale;
    }
    return result;
}

// Gathers the rounds, and reports them as the repetitions that they are.
class Rounds final : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (!run.error_occurred || !run.error_message.empty()) {
                families[run.family_index].push_back(run);
            }
        }
    }

    void ReportTo(BenchmarkReporter &reporter) {
        reporter.ReportContext({});
        for (auto &[index, runs] : families) {
            int64_t repetition = 0;
            for (Run &run : runs) {
                benchmark::BenchmarkName bare; // of the suffixes that settings add
                bare.function_name = run.run_name.function_name;
                run.run_name = bare;
                run.repetition_index = repetition++;
                run.repetitions = static_cast<int64_t>(runs.size());
            }
            reporter.ReportRuns(runs);
            if (runs.size() > 1 && !runs.back().error_occurred) {
                for (const auto &statistic : *runs.front().statistics) {
                    reporter.ReportRuns({aggregate(runs, statistic)});
                }
            }
        }
        reporter.Finalize();
    }

  private:
    std::map<int64_t, std::vector<Run>> families;
};

void repeat(benchmark::State &state, const shim_suite *suite, size_t index) {
    auto iterations = static_cast<benchmark::IterationCount>(suite->prepare(suite->context, index));
    shim_outcome outcome = {};
    while (state.KeepRunningBatch(iterations)) {
        outcome = suite->repeat(suite->context, index);
        state.SetIterationTime(static_cast<double>(outcome.ns) * 1e-9);
    }
    if (outcome.error) {
        state.SkipWithError(outcome.error);
    }
}

} // namespace

// The analyser cannot see that the library owns what is registered.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
char *shim_run(const shim_suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        benchmark::RegisterBenchmark(suite->name(suite->context, i), repeat, suite, i)
            ->Iterations(1)
            ->Repetitions(1)
            ->Unit(benchmark::kNanosecond)
            ->UseManualTime();
    }
    Rounds rounds;
    for (int round = 0; round < suite->repetitions; round++) {
        benchmark::RunSpecifiedBenchmarks(&rounds, "all");
    }
    std::ostringstream text;
    benchmark::JSONReporter json;
    json.SetOutputStream(&text);
    rounds.ReportTo(json);
    benchmark::ClearRegisteredBenchmarks();
    return strdup(text.str().c_str());
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

// Uses only what Google Benchmark 1.7 and later versions have in common. The caller gives the
// number of calls, since it must be a whole number of passes over the inputs.
#include "shim/shim.h"

#include <benchmark/benchmark.h>

namespace
{

struct Collector : benchmark::BenchmarkReporter {
    shim_time time{};

    bool ReportContext(const Context &) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs)
            if (run.run_type == Run::RT_Iteration)
                time = {run.GetAdjustedRealTime(), run.GetAdjustedCPUTime()};
    }
};

const shim_job *current_job;

void run_current_job(benchmark::State &state)
{
    const shim_job &job = *current_job;
    while (state.KeepRunningBatch(state.max_iterations)) {
        double nanoseconds = job.body(job.user, job.calls);
        if (job.manual) state.SetIterationTime(nanoseconds * 1e-9);
    }
}

} // namespace

shim_time shim_run(const shim_job *job)
{
    current_job = job;
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
    auto *entry = benchmark::RegisterBenchmark("job", run_current_job);
    entry->Iterations(static_cast<benchmark::IterationCount>(job->calls));
    entry->Repetitions(1)->Unit(benchmark::kNanosecond);
    if (job->manual)
        entry->UseManualTime();
    else
        entry->UseRealTime();

    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, "all");
    benchmark::ClearRegisteredBenchmarks();
    if (job->manual) collector.time.cpu = collector.time.wall;
    return collector.time;
}

shim_machine shim_describe_machine()
{
    const benchmark::CPUInfo &cpu = benchmark::CPUInfo::Get();
    return {cpu.num_cpus, cpu.cycles_per_second * 1e-6, cpu.scaling == benchmark::CPUInfo::ENABLED};
}

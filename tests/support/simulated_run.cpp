#include "support/simulated_run.h"

#include <numbers>

namespace cyclesight::test {
namespace {

std::vector<record::Ticks> durationsOf(const SimulatedCounter &counter, int calls, std::mt19937 &random)
{
    const NoiseModel &noise = counter.noise;
    std::normal_distribution<double> normal;
    const double level = 1 + noise.betweenRuns * normal(random);
    const double slope = noise.slope * normal(random);
    const double phase = std::uniform_real_distribution(0.0, 2 * std::numbers::pi)(random);
    const double turns = std::exp(0.7 * normal(random));
    double correlated = noise.correlated * normal(random);
    double walk = 0;
    std::vector<record::Ticks> durations;
    for (int call = 0; call < calls; ++call) {
        const double progress = static_cast<double>(call) / calls;
        correlated *= noise.memory;
        correlated += noise.correlated * std::sqrt(1 - noise.memory * noise.memory) * normal(random);
        walk += noise.walk / std::sqrt(calls) * normal(random);
        const double swing = noise.swing * std::sin(phase + 2 * std::numbers::pi * turns * progress);
        const double factor = level + correlated + walk + swing + slope * progress + noise.jitter * normal(random);
        durations.push_back(static_cast<record::Ticks>(std::llround(counter.meanTicks * std::max(factor, 0.01))));
    }
    return durations;
}

} // namespace

Session Simulation::run(std::mt19937 &random) const
{
    RecordScript script(hz);
    runOn(script, random);
    return sessionOf(script);
}

void Simulation::runOn(RecordScript &script, std::mt19937 &random) const
{
    std::vector<std::vector<record::Ticks>> durations;
    for (const SimulatedCounter &counter : counters) {
        durations.push_back(durationsOf(counter, calls, random));
    }
    script.sendsSpans = sendsSpans;
    for (int call = 0; call < calls; ++call) {
        const record::Ticks next = script.now() + hz / 1000;
        for (std::size_t index = 0; index < counters.size(); ++index) {
            script.call(counters[index].name, durations[index][static_cast<std::size_t>(call)]);
        }
        script.wait(next - std::min(next, script.now()));
        if (call % 250 == 249 || call == calls - 1) {
            script.report();
        }
    }
}

} // namespace cyclesight::test

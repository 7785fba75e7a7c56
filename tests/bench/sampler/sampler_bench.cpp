#include "support/measuring.h"
#include "system/received_bytes.h"
#include "system/sampling/sampled_run.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace cyclesight;
using bench::printFigure;
using test::NamedSample;
using test::SampledRun;

namespace {

void measureLink()
{
    const auto run = SampledRun::inEmulator("mps2-an386", "library");
    double frames = 0;
    double whole = 0;
    for (const NamedSample &sample : run.samples) {
        frames += double(std::ranges::count(sample.path, ';') + 1);
        whole += sample.complete ? 1 : 0;
    }
    printFigure("Mean depth of a stack", frames / double(run.samples.size()), "functions");
    printFigure("Samples with whole stacks at 115,200 baud", whole / run.seconds, "per second", "at least 200");
    printFigure("Stacks unwound to their root", 100 * whole / double(run.samples.size()), "%", "at least 95");
}

/// Both include the firmware's own function that sets the timer.
void measureInstructions()
{
    constexpr double instructionsPerTick = 40.0 / 32;
    const auto run = SampledRun::inEmulator("mps2-an386", "timed-library");
    const test::Received heard = test::received(run.bytes);
    const auto added = [&heard](const std::string &name) {
        return instructionsPerTick * double(heard.report("sampled " + name).sum - heard.report(name).sum);
    };
    for (const std::string name : {"own code", "library"}) {
        const std::vector open{heard.name("sampled " + name).key};
        const auto count = std::ranges::count_if(
            run.samples, [&open](const NamedSample &sample) { return sample.record.openCounters == open; });
        printFigure("The sampler's interrupt on Cortex-M4: " + name, added(name) / double(count), "instructions",
                    "at most 500");
    }
    printFigure("Sending a sample in PERF_Poll, byte by byte", added("poll") / double(run.samples.size()),
                "instructions");
}

void measureError()
{
    const auto run = SampledRun::inEmulator("mps2-an386", "split");
    double worst = 0;
    for (const auto &[function, expected] : {std::pair{"filter", 0.20}, {"critical", 0.10}, {"receive", 0.15}}) {
        const auto isIn = [name = function](const NamedSample &sample) { return sample.path.ends_with(name); };
        worst = std::max(worst, std::abs(run.share(isIn) - expected));
    }
    printFigure("Largest error of a share, with 10,000 samples", 100 * worst, "points", "at most 1.5");
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    std::puts("The sampler in QEMU, on a program that calls qsort, snprintf and software floating point.");
    measureLink();
    measureInstructions();
    measureError();
}

#include "support/measuring.h"

#include <sys/resource.h>

#include <cstdio>
#include <ctime>

namespace cyclesight::bench {

double processorSeconds(const std::function<void()> &work)
{
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double peakMebibytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

void printFigure(const std::string &what, double value, const std::string &unit, const std::string &target)
{
    std::printf("%-64s %10.2f %-10s %s\n", what.c_str(), value, unit.c_str(), target.c_str());
    std::fflush(stdout);
}

} // namespace cyclesight::bench

#include "firmware_probe/naive_profile.h"

#include <algorithm>
#include <array>

namespace cyclesight::test {
namespace {

struct NaiveContext {
    std::string name;
    std::vector<NaiveSpan> open;
};

struct NaiveCore {
    NaiveContext mainLoop;
    std::string task;
    std::vector<NaiveContext> interrupts;
};

void passTime(NaiveContext &context, std::uint64_t ticks, bool running)
{
    for (NaiveSpan &span : context.open) {
        span.elapsed += ticks;
        span.net += running ? ticks : 0;
        span.self += running && &span == &context.open.back() ? ticks : 0;
    }
}

void openIn(NaiveContext &context, const std::string &name)
{
    context.open.push_back({.name = name,
                            .context = context.name,
                            .depth = context.open.size(),
                            .recursive = std::ranges::count(context.open, name, &NaiveSpan::name) != 0});
}

NaiveSpan closeIn(NaiveContext &context, const std::string &name, std::uint64_t now)
{
    const auto latest = std::ranges::find(context.open.rbegin(), context.open.rend(), name, &NaiveSpan::name);
    NaiveSpan span = *latest;
    span.end = now;
    context.open.erase(std::next(latest).base());
    return span;
}

} // namespace

NaiveProfile naiveProfile(std::vector<Happening> happenings)
{
    std::ranges::stable_sort(happenings, {}, &Happening::at);
    NaiveProfile profile;
    std::map<std::string, NaiveContext> tasks;
    std::array<NaiveCore, 2> cores;
    const auto runningOn = [&tasks](NaiveCore &core) -> NaiveContext & {
        return !core.interrupts.empty() ? core.interrupts.back() : core.task.empty() ? core.mainLoop : tasks[core.task];
    };
    std::uint64_t now = 0;
    for (const Happening &happening : happenings) {
        const std::uint64_t ticks = happening.at - now;
        now = happening.at;
        const auto pass = [&](NaiveContext &context) {
            passTime(context, ticks, &context == &runningOn(cores[0]) || &context == &runningOn(cores[1]));
        };
        for (auto &[name, context] : tasks) {
            pass(context);
        }
        for (NaiveCore &core : cores) {
            pass(core.mainLoop);
            std::ranges::for_each(core.interrupts, pass);
            profile.taskTicks[core.task] += core.interrupts.empty() ? ticks : 0;
        }

        NaiveCore &core = cores.at(happening.core);
        NaiveContext &running = runningOn(core);
        std::vector<NaiveContext> &interrupts = core.interrupts;
        switch (happening.what) {
        case Happening::What::Start:
            openIn(running, happening.name);
            break;
        case Happening::What::Stop:
            profile.spans.push_back(closeIn(running, happening.name, now));
            break;
        case Happening::What::Enter:
            interrupts.push_back({happening.name, {}});
            openIn(interrupts.back(), happening.name);
            break;
        case Happening::What::Exit:
            profile.spans.push_back(closeIn(running, running.name, now));
            interrupts.pop_back();
            break;
        case Happening::What::Switch:
            core.task = happening.name;
            tasks[core.task].name = core.task;
            break;
        }
    }
    return profile;
}

} // namespace cyclesight::test

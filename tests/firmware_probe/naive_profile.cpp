#include "firmware_probe/naive_profile.h"

#include <algorithm>

namespace cyclesight::test {
namespace {

struct NaiveContext {
    std::string name;
    std::vector<NaiveSpan> open;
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
    std::vector<NaiveContext> interrupts;
    std::string task;
    std::uint64_t now = 0;
    for (const Happening &happening : happenings) {
        NaiveContext &running = interrupts.empty() ? tasks[task] : interrupts.back();
        const std::uint64_t ticks = happening.at - now;
        now = happening.at;
        for (auto &[name, context] : tasks) {
            passTime(context, ticks, &context == &running);
        }
        for (NaiveContext &context : interrupts) {
            passTime(context, ticks, &context == &running);
        }
        profile.taskTicks[task] += interrupts.empty() ? ticks : 0;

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
            task = happening.name;
            tasks[task].name = task;
            break;
        }
    }
    return profile;
}

} // namespace cyclesight::test

#include "analysis/profile/profile_findings.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <map>

namespace cyclesight {
namespace {

/// Known by the names in GCC's runtime, newlib, picolibc, FreeRTOS and the vendors' libraries.
struct TimeSink {
    ProfileFinding::Kind kind;
    const char *names;
};

constexpr std::array<TimeSink, 8> timeSinks{{
    {ProfileFinding::Kind::SoftDouble,
     "__aeabi_(c?d(add|r?sub|mul|div|neg|r?cmp.*|2.+)|.+2d)|__[a-z]+df[23]?|__(fix|trunc)[a-z]*df[a-z]{2}2?"},
    {ProfileFinding::Kind::SoftFloat, "__aeabi_(c?f(add|r?sub|mul|div|neg|r?cmp.*|2u?[il]z)|u?[il]2f)|"
                                      "__(?!trunc)[a-z]+sf[23]?|__fix[a-z]*sf[sd]i"},
    {ProfileFinding::Kind::Division, "__aeabi_u?[il]div(mod)?|__u?(div|mod)[sd]i3|__(hidden___)?u?div(mod)?[sd]i[34]"},
    {ProfileFinding::Kind::Printf,
     "_*([dfil]_)?s?v?(f|s|sn|as|d)?i?printf(_r|_i|_float|_common|_)?|v?printk|_l?dtoa_r"},
    {ProfileFinding::Kind::Scanf, "_*([dfil]_)?s?s?v?(f|s)?i?scanf(_r|_i|_float|_chars)?|_?strto[df](_[lr])?|atoff?"},
    {ProfileFinding::Kind::Heap, "_?(malloc|free|calloc|realloc)(_r)?|pvPortMalloc|vPortFree|operator (new|delete).*"},
    {ProfileFinding::Kind::Copying, "(__aeabi_)?mem(cpy|move|set|clr)[48]?"},
    {ProfileFinding::Kind::BusyWaiting,
     "HAL_Delay|LL_mDelay|_?delay(Microseconds|_?[mun]s|_cycles)?|(nrfx?|ets|esp_rom)_.*delay_.*|"
     ".*(busy|spin)_?(wait|loop|delay).*|.*_WaitOn.*UntilTimeout"},
}};

bool hasName(const ProfileFunction &function, const QRegularExpression &pattern)
{
    if (function.kind != ProfileFunction::Kind::Named) {
        return false;
    }
    return pattern.match(QString::fromStdString(function.name.substr(0, function.name.find('(')))).hasMatch();
}

const std::vector<QRegularExpression> &timeSinkPatterns()
{
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> made;
        made.reserve(timeSinks.size());
        for (const TimeSink &sink : timeSinks) {
            made.emplace_back(QRegularExpression::anchoredPattern(QString::fromLatin1(sink.names)));
        }
        return made;
    }();
    return patterns;
}

/// Those of the C and C++ libraries and of CMSIS, and those that end a critical section. A sink's cause is in their
/// caller.
bool isHelperFunction(const ProfileFunction &function)
{
    static const QRegularExpression helper(QRegularExpression::anchoredPattern(
        "__.*|vPort(ExitCritical|SetBASEPRI|ClearInterruptMask)|vClearInterruptMask|(arch_)?irq_unlock|"
        "restore_interrupts.*|([\\w*& ]+ )?(std|__gnu_cxx)::.*|"
        "(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|sqrt|hypot|fmod|floor|ceil|l?round)f?"));
    return hasName(function, helper);
}

std::uint32_t heaviestOf(const std::map<std::uint32_t, double> &weights)
{
    return std::ranges::max_element(weights, {}, [](const auto &entry) { return entry.second; })->first;
}

/// A sample belongs to the outermost sink on its stack, so the division inside `printf` is that of `printf`.
class SinkSearch {
public:
    explicit SinkSearch(const Profile &profile) : m_profile(profile), m_inSinks(profile.functions.size())
    {
        for (const ProfileFunction &function : profile.functions) {
            m_isHelper.push_back(isHelperFunction(function));
            std::optional<ProfileFinding::Kind> &kind = m_kinds.emplace_back();
            if (function.kind == ProfileFunction::Kind::Masked) {
                kind = ProfileFinding::Kind::Masked;
            }
            for (std::size_t sink = 0; sink < timeSinks.size() && !kind; ++sink) {
                kind = hasName(function, timeSinkPatterns()[sink]) ? std::optional(timeSinks[sink].kind) : std::nullopt;
            }
        }
        visit(profile.nodes.front(), 0, false);
    }

    /// The function's self weight that belongs to a sink.
    double weightInSinks(std::uint32_t function) const { return m_inSinks[function]; }

    std::vector<ProfileFinding> findings() const
    {
        constexpr double leastShare = 0.03;
        std::vector<ProfileFinding> found;
        for (const auto &[kind, sink] : m_sinks) {
            if (const SampledShare share = m_profile.share(sink.samples);
                share.share >= leastShare && share.share > share.margin) {
                const std::uint32_t function = heaviestOf(sink.functions);
                const std::uint32_t caller = heaviestOf(sink.callers.at(function));
                found.push_back({kind, sink.samples, function,
                                 m_profile.functions[caller].takesTime() ? std::optional(caller) : std::nullopt});
            }
        }
        return found;
    }

private:
    struct Sink {
        SampleSum samples;
        std::map<std::uint32_t, double> functions;
        std::map<std::uint32_t, std::map<std::uint32_t, double>> callers; ///< Of each function.
    };

    void visit(const ProfileNode &node, std::uint32_t caller, bool inSink)
    {
        if (const std::optional<ProfileFinding::Kind> kind = m_kinds[node.function]; kind && !inSink) {
            inSink = true;
            Sink &sink = m_sinks[*kind];
            sink.samples += node.total;
            sink.functions[node.function] += node.total.weight;
            sink.callers[node.function][caller] += node.total.weight;
        }
        m_inSinks[node.function] += inSink ? node.self.weight : 0;
        for (const std::uint32_t child : node.children) {
            visit(m_profile.nodes[child], m_isHelper[node.function] ? caller : node.function, inSink);
        }
    }

    const Profile &m_profile;
    std::vector<std::optional<ProfileFinding::Kind>> m_kinds; ///< By function.
    std::vector<bool> m_isHelper;
    std::vector<double> m_inSinks;
    std::map<ProfileFinding::Kind, Sink> m_sinks;
};

std::optional<std::uint32_t> hottestLineOf(const Profile &profile, std::uint32_t function)
{
    const auto weightOf = [&](const ProfileLine &line) {
        return line.function == function && line.line != 0 ? line.self.weight : 0;
    };
    const auto hottest = std::ranges::max_element(profile.lines, {}, weightOf);
    return weightOf(*hottest) > 0 ? std::optional<std::uint32_t>(hottest - profile.lines.begin()) : std::nullopt;
}

} // namespace

bool isIdleFunction(const ProfileFunction &function)
{
    static const QRegularExpression idle(
        QRegularExpression::anchoredPattern(
            "(.*_)?idle(_task|_loop|_thread)?|prvIdleTask|vApplicationIdleHook|_*WF[IE]|"
            "vPortSuppressTicksAndSleep|prvCheckTasksWaitingTermination|(board|cpu|mcu)_sleep.*"),
        QRegularExpression::CaseInsensitiveOption);
    return function.kind == ProfileFunction::Kind::Asleep || function.kind == ProfileFunction::Kind::Polling ||
           function.sleepWeight * 2 > function.self.weight || hasName(function, idle);
}

std::vector<ProfileFinding> makeProfileFindings(const Profile &profile, double bottleneckShare)
{
    constexpr std::uint64_t leastSamples = 30;
    if (profile.all.samples < leastSamples) {
        return {};
    }
    const SinkSearch sinks(profile);
    std::vector<ProfileFinding> findings = sinks.findings();
    for (std::uint32_t index = 0; index < profile.functions.size(); ++index) {
        const ProfileFunction &function = profile.functions[index];
        if (function.kind == ProfileFunction::Kind::Named && profile.share(function.self).share >= bottleneckShare &&
            sinks.weightInSinks(index) * 2 < function.self.weight && !isIdleFunction(function)) {
            findings.push_back(
                {ProfileFinding::Kind::HotFunction, function.self, index, std::nullopt, hottestLineOf(profile, index)});
        }
    }
    std::ranges::stable_sort(findings, std::greater(), [](const ProfileFinding &each) { return each.samples.weight; });
    return findings;
}

} // namespace cyclesight

#include "writers/figures/moments_json.h"

#include "text/moment_text.h"
#include "writers/figures/figure_fields.h"
#include "writers/output/json_writer.h"

namespace cyclesight {
namespace {

std::string_view kindOfMoment(const Explanation &explanation)
{
    switch (explanation.cause) {
    case Explanation::Cause::Preempted:
        return "preempted";
    case Explanation::Cause::Blocked:
        return "blocked";
    case Explanation::Cause::StartedLate:
        return "started_late";
    case Explanation::Cause::Crashed:
        return "crash";
    default:
        return "ran_long";
    }
}

void writeNameOrNull(JsonWriter &json, const char *key, const std::string &name)
{
    json.Key(key);
    if (name.empty()) {
        json.Null();
    } else {
        writeText(json, name);
    }
}

void writeMoment(JsonWriter &json, const Session &session, const WorstMoment &moment)
{
    const auto nameOf = [&](CounterId id) { return id != noCounter ? session.counter(id).name : std::string(); };
    const Explanation &why = moment.explanation;
    writeNameOrNull(json, "counter", why.crash ? why.crash->openSpan : nameOf(moment.counter));
    writeFields(json,
                {fieldOf("at_s", session.rate().secondsKnown ? Figure<double>{moment.at().count()} : Figure<double>{}),
                 fieldOf("elapsed_us", inMicroseconds(moment.elapsed, session.rate())),
                 wordField("kind", kindOfMoment(why)),
                 {"count", std::to_string(moment.count())}});
    writeNameOrNull(json, "cause", why.crash ? why.crash->crash.site.context : nameOf(why.culpritCounter()));
    for (const auto &[key, value] :
         {std::pair("over_budget", moment.missed), std::pair("count_is_exact", !moment.moreMayExist),
          std::pair("inversion", why.holdup && why.holdup->inversion)}) {
        json.Key(key);
        json.Bool(value);
    }
    json.Key("text");
    writeText(json, explanationText(session, why).toStdString());
}

} // namespace

std::string momentsAsJson(const Session &session, const std::vector<WorstMoment> &moments, const QStringList &warnings)
{
    return jsonDocument({}, warnings, [&](JsonWriter &json) {
        writeList(json, "moments", moments, [&](const WorstMoment &moment) { writeMoment(json, session, moment); });
    });
}

} // namespace cyclesight

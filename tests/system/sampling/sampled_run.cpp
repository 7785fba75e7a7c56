#include "sampled_run.h"

#include "../received_bytes.h"
#include "support/emulated_board.h"
#include "symbols/unwind/unwinder.h"

#include <algorithm>
#include <map>

namespace cyclesight::test {

QByteArray SampledRun::capture(const QString &board, const QString &program)
{
    static std::map<QString, QByteArray> earlierRuns;
    const QString elf = firmwareImage(board, program);
    if (!earlierRuns.contains(elf)) {
        earlierRuns[elf] = captureFromBoard(board, elf, "=== end");
    }
    return earlierRuns[elf];
}

SampledRun SampledRun::inEmulator(const QString &board, const QString &program)
{
    return {firmwareImage(board, program), capture(board, program)};
}

SampledRun::SampledRun(const QString &elf, QByteArray sent) : image(elf.toStdString()), bytes(std::move(sent))
{
    const Received heard = received(bytes);
    std::map<record::Key, std::string> names;
    for (const record::Name &name : heard.all<record::Name>()) {
        names[name.key] = name.text;
    }
    const auto functionAt = [this](std::uint32_t address) {
        const ElfSymbol *const function = image.functionAt(address);
        return function != nullptr ? std::string(function->name.substr(0, function->name.find('.'))) : "?";
    };
    for (const record::Sample &sample : heard.all<record::Sample>()) {
        const CallChain chain = unwind(image, sample.stack);
        std::string path = functionAt(sample.stack.pc);
        for (const std::uint32_t caller : chain.callers) {
            path.insert(0, functionAt(caller - 2) + ';');
        }
        const bool masked = unmaskingBefore(image, sample.stack.pc).has_value();
        samples.push_back({sample, path, names[sample.context], chain.complete, masked,
                           sample.scale * (masked ? sample.periods : 1)});
    }
    lost = heard.last<record::Sampling>().lost;
    seconds = samples.empty() ? 0 : double(samples.back().record.at) / double(heard.last<record::DeviceInfo>().clockHz);
}

double SampledRun::share(const std::function<bool(const NamedSample &)> &matches) const
{
    double part = 0;
    double whole = 0;
    for (const NamedSample &sample : samples) {
        part += matches(sample) ? sample.weight : 0;
        whole += sample.weight;
    }
    return part / whole;
}

double SampledRun::shareOfPath(const std::string &path) const
{
    return share([&path](const NamedSample &sample) { return sample.complete && sample.path == path; });
}

QByteArray SampledRun::describe(bool onlyIncomplete) const
{
    std::map<std::string, double> weights;
    double whole = 0;
    for (const NamedSample &sample : samples) {
        if (!onlyIncomplete || !sample.complete) {
            weights[(sample.complete ? "" : "...;") + sample.path + (sample.masked ? " masked" : "")] += sample.weight;
        }
        whole += sample.weight;
    }
    std::multimap<double, std::string, std::greater<>> heaviest;
    for (const auto &[path, weight] : weights) {
        heaviest.emplace(100 * weight / whole, path);
    }
    QByteArray text = QByteArray::number(samples.size()) + " samples, " + QByteArray::number(quint64{lost}) + " lost";
    for (const auto &[percent, path] : heaviest) {
        text += text.size() < 900 ? "\n" + QByteArray::number(percent, 'f', 2) + " % " + path.c_str() : "";
    }
    return text;
}

} // namespace cyclesight::test

#include "opened_text.h"

#include "analysis/findings/warnings.h"
#include "capture/open_file.h"
#include "decoders/patterns/pattern_file.h"
#include "model/input_error.h"
#include "support/scratch_folder.h"
#include "text/warning_text.h"
#include "writers/figures/figure_fields.h"

namespace cyclesight::test {

OpenedText::OpenedText(const QByteArray &content, const QString &patterns)
{
    const ScratchFolder folder;
    try {
        session = openFile(folder.write("input", content).toStdString(),
                           {.patterns = patterns.isEmpty() ? nullptr : patternsFromToml(patterns, "own.toml")});
    } catch (const InputError &error) {
        refusal = QString::fromUtf8(error.what());
    }
    table = makeTable(session);
    for (const Warning &warning : makeWarnings(session, table)) {
        warnings += warningText(warning) + u'\n';
    }
}

const CounterRow &OpenedText::row(const std::string &name) const
{
    const auto found = std::ranges::find(table.rows, name, &CounterRow::name);
    if (found == table.rows.end()) {
        throw std::out_of_range("There is no row " + name + ". " + refusal.toStdString());
    }
    return *found;
}

const TaskRow &OpenedText::task(const std::string &name) const
{
    const auto found = std::ranges::find(table.tasks, name, &TaskRow::name);
    if (found == table.tasks.end()) {
        throw std::out_of_range("There is no task " + name + ". " + refusal.toStdString());
    }
    return *found;
}

QStringList OpenedText::figures() const
{
    QStringList lines{refusal};
    const auto add = [&](const std::string &name, const Fields &fields) {
        for (const Field &field : fields) {
            lines << QString::fromStdString(name + ' ' + field.name + (field.estimated ? " ~" : " ") + field.number);
        }
    };
    for (const CounterRow &each : table.rows) {
        add(each.name, counterFields(each, table.rate));
    }
    for (const TaskRow &each : table.tasks) {
        add(each.name, taskFields(each, table.rate));
    }
    return lines;
}

} // namespace cyclesight::test

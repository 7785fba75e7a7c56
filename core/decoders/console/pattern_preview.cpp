#include "decoders/console/pattern_preview.h"

#include "decoders/console/console_line.h"
#include "decoders/console/field_values.h"
#include "decoders/console/line_matcher.h"
#include "model/cancellation.h"

#include <QStringList>

namespace cyclesight {

std::vector<PreviewedLine> previewPatterns(const LinePatterns *own, const QString &text)
{
    console::LineMatcher matcher(own);
    std::vector<PreviewedLine> previews;
    for (const QString &line : text.split(u'\n')) {
        throwIfCancelled();
        std::string bytes = line.toStdString();
        const console::LineMatch match = matcher.match(console::undecorate(bytes));
        for (const LineFields &fields : match.items) {
            QStringList parts;
            for (const auto &[field, value] : fields) {
                parts << QStringLiteral("%1 = %2").arg(keyOf(field),
                                                       QString::fromUtf8(value.data(), std::ssize(value)));
            }
            const console::ParsedItem item = console::itemOf(*match.pattern, fields);
            const auto *problem = std::get_if<console::Problem>(&item);
            previews.push_back({QString::fromStdString(bytes).simplified(), match.pattern->title,
                                problem != nullptr ? problem->text : parts.join(",  "), problem == nullptr});
        }
    }
    return previews;
}

} // namespace cyclesight

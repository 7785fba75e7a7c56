#pragma once

#include "charts/model/theme.h"
#include "report/report_page.h"

#include <functional>
#include <kainjow/mustache.hpp>

/// The filling of the templates in resources/report/, for the files that make a report's parts.
namespace cyclesight::report {

using Field = kainjow::mustache::data;
using Fields = kainjow::mustache::object;
using Items = kainjow::mustache::list;

QByteArray readResource(const QString &name);
kainjow::mustache::mustache loadTemplate(const QString &name);
Html rendered(const QString &name, const Fields &fields);

/// An empty text is false, so that a template can leave out its element.
Field field(const QString &text);

/// The CSS properties `--light` and `--dark`, of which the style sheet chooses one.
QString colourProperties(const std::function<QColor(const Theme &)> &colourIn);
/// Empty for `noCounter`.
QString colourProperties(CounterId counter, const CounterColours &colours);

} // namespace cyclesight::report

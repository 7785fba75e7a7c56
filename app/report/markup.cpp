#include "report/markup.h"

#include "charts/painting/labels.h"

#include <QFile>

namespace cyclesight::report {

QByteArray readResource(const QString &name)
{
    QFile file(":/report/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("The report's file %s is missing.", qPrintable(name));
    }
    return file.readAll();
}

kainjow::mustache::mustache loadTemplate(const QString &name)
{
    kainjow::mustache::mustache pattern(readResource(name).toStdString());
    if (!pattern.is_valid()) {
        qFatal("The report's template %s is broken: %s", qPrintable(name), pattern.error_message().c_str());
    }
    return pattern;
}

Html rendered(const QString &name, const Fields &fields)
{
    return {loadTemplate(name).render(fields)};
}

Field field(const QString &text)
{
    return text.isEmpty() ? Field(false) : printable(text).toStdString();
}

QString colourProperties(const std::function<QColor(const Theme &)> &colourIn)
{
    return "--light:" + colourIn(lightTheme()).name() + ";--dark:" + colourIn(darkTheme()).name();
}

QString colourProperties(CounterId counter, const CounterColours &colours)
{
    return counter == noCounter
               ? QString()
               : colourProperties([&](const Theme &theme) { return theme.with(colours).counterColour(counter); });
}

} // namespace cyclesight::report

#include "gui/widgets/appearance.h"

#include "charts/painting/labels.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

// A static library's resources are linked only if they are asked for, and the macro works only outside namespaces.
static void linkWindowResources()
{
    Q_INIT_RESOURCE(window);
}

namespace cyclesight {

namespace {

QByteArray readWindowResource(const QString &name)
{
    linkWindowResources();
    QFile file(":/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Paints at the moment of use, so an icon follows the theme and the screen's scale.
class PaintedIcon : public QIconEngine {
public:
    using Paint = std::function<void(QPainter &, const QRect &)>;

    explicit PaintedIcon(Paint draw) : m_draw(std::move(draw)) {}

    QIconEngine *clone() const override { return new PaintedIcon(m_draw); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State) override
    {
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.4 : 1);
        // An icon that is wider than high has its extra width as a gap before the text.
        m_draw(*painter, QRect(rect.topLeft(), QSize(rect.height(), rect.height())));
        painter->restore();
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    Paint m_draw;
};

QString styleSheetOf(const Theme &theme)
{
    const std::pair<const char *, QColor> colours[] = {
        {"background", theme.background},
        {"panel", theme.panel},
        {"raised", theme.raised},
        {"border", theme.border},
        {"text", theme.text},
        {"dim", theme.dimText},
        {"faint", theme.tinted(theme.dimText, 0.5)},
        {"hover", theme.tinted(theme.text, 0.09)},
        {"accent", theme.accent},
        {"accentHover", theme.accent.lighter(112)},
        {"onAccent", theme.dark ? theme.background : theme.panel},
        {"chosen", theme.tinted(theme.accent, 0.18)},
        {"trouble", theme.trouble},
        {"troubleWash", theme.tinted(theme.trouble, 0.12)},
        {"troubleEdge", theme.tinted(theme.trouble, 0.45)},
        {"caution", theme.caution},
        {"good", theme.good},
    };
    QString sheet = QString::fromUtf8(readWindowResource("themes/window.qss"));
    for (const auto &[name, colour] : colours) {
        sheet.replace(QString("$(%1)").arg(name), colour.name());
    }
    return sheet;
}

} // namespace

void applyTheme(const Theme &theme)
{
    auto *application = qobject_cast<QApplication *>(QCoreApplication::instance());
    if (application->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(interfaceFont());
    }
    QApplication::setPalette(theme.palette());
    application->setStyleSheet(styleSheetOf(theme));
}

const Theme &currentTheme()
{
    return themeOf(QApplication::palette());
}

QFont codeFont()
{
    // Qt's choice on Windows is the thin Courier New.
    QFont font =
        QFontDatabase::hasFamily("Consolas") ? QFont("Consolas") : QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(12);
    return font;
}

QIcon themedIcon(const QString &name, ThemeColour colour)
{
    const QByteArray drawing = readWindowResource("icons/" + name + ".svg");
    return QIcon(new PaintedIcon([drawing, colour](QPainter &painter, const QRect &rect) {
        const QByteArray code = (currentTheme().*colour).name().toLatin1();
        QSvgRenderer(QByteArray(drawing).replace("currentColor", code)).render(&painter, rect);
    }));
}

QIcon swatchIcon(CounterId counter, const CounterColours &colours)
{
    return QIcon(new PaintedIcon([counter, colours](QPainter &painter, const QRect &rect) {
        constexpr double designSize = 16;
        painter.translate(QRectF(rect).center());
        painter.scale(rect.height() / designSize, rect.height() / designSize);
        painter.setRenderHint(QPainter::Antialiasing);
        drawSwatch(painter, QRectF(-5, -5, 10, 9), currentTheme().with(colours).counterColour(counter));
    }));
}

} // namespace cyclesight

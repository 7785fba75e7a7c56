#include "charts/model/theme.h"

#include <array>

namespace cyclesight {
namespace {

// The hues match between the themes. They also differ in lightness, for colour-blind users. None is red.
constexpr std::array<QRgb, colourSlots::hues> lightCounterColours{0x3F66D4, 0xEC8405, 0x0F997C, 0x6A1696,
                                                                  0x38BDF5, 0xCC7BB8, 0x9D6F0F, 0x90C668,
                                                                  0x1E4A4F, 0x938AEE, 0x426339, 0xA52F8C};
constexpr std::array<QRgb, colourSlots::hues> darkCounterColours{0x6088FD, 0xFD9F20, 0x37CB8E, 0x8452D2,
                                                                 0xA2EBFF, 0xCB7EB8, 0x9A6B0C, 0xECE53B,
                                                                 0x147A98, 0xBFAEFF, 0x729A4A, 0xC2418A};

QColor mixed(const QColor &base, const QColor &other, double amount)
{
    const auto channel = [amount](int from, int to) { return qRound(from + (to - from) * amount); };
    const QRgb first = base.rgb();
    const QRgb second = other.rgb();
    return qRgb(channel(qRed(first), qRed(second)), channel(qGreen(first), qGreen(second)),
                channel(qBlue(first), qBlue(second)));
}

QColor slotColour(const Theme &theme, std::uint8_t slot)
{
    const QColor colour((theme.dark ? darkCounterColours : lightCounterColours).at(slot % colourSlots::hues));
    switch (slot / colourSlots::hues) {
    case 1:
        return mixed(colour, theme.text, 0.36);
    case 2:
        return mixed(colour, theme.panel, 0.3);
    case 3:
        return mixed(colour, theme.neutral, 0.72);
    case 4:
        return theme.tinted(theme.neutral, 0.5);
    default:
        return colour;
    }
}

} // namespace

QColor Theme::counterColour(CounterId counter) const
{
    if (counter == noCounter) {
        return neutral;
    }
    const QColor colour = slotColour(*this, counters.slotOf(counter));
    // An outline must show on a bar of the counter's own colour.
    return isOutline(counter) ? mixed(colour, text, 0.25) : colour;
}

QColor Theme::tinted(const QColor &colour, double amount) const
{
    return mixed(panel, colour, amount);
}

Theme Theme::with(const CounterColours &colours) const
{
    Theme theme = *this;
    theme.counters = colours;
    return theme;
}

QPalette Theme::palette() const
{
    QPalette result(raised, background);
    result.setColor(QPalette::Base, panel);
    result.setColor(QPalette::AlternateBase, tinted(text, 0.025));
    result.setColor(QPalette::ToolTipBase, raised);
    result.setColor(QPalette::Mid, border);
    result.setColor(QPalette::PlaceholderText, dimText);
    result.setColor(QPalette::Highlight, accent);
    result.setColor(QPalette::HighlightedText, dark ? background : panel);
    result.setColor(QPalette::Link, accent);
    result.setColor(QPalette::LinkVisited, accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, text);
        result.setColor(QPalette::Disabled, role, tinted(dimText, 0.6));
    }
    return result;
}

const Theme &lightTheme()
{
    static const Theme theme{.dark = false,
                             .background = 0xF2F4F7,
                             .panel = 0xFFFFFF,
                             .raised = 0xFFFFFF,
                             .border = 0xD9DEE6,
                             .grid = 0xECEFF3,
                             .text = 0x171C26,
                             .dimText = 0x626C7D,
                             .accent = 0x2F5FD8,
                             .trouble = 0xCC2936,
                             .caution = 0xA35A00,
                             .good = 0x0B7A5F,
                             .neutral = 0x98A1B0};
    return theme;
}

const Theme &darkTheme()
{
    static const Theme theme{.dark = true,
                             .background = 0x0F1218,
                             .panel = 0x181C24,
                             .raised = 0x232935,
                             .border = 0x303745,
                             .grid = 0x242A35,
                             .text = 0xE9ECF2,
                             .dimText = 0x939DAF,
                             .accent = 0x7AA2FF,
                             .trouble = 0xFF6B72,
                             .caution = 0xF5B74E,
                             .good = 0x4FD1A1,
                             .neutral = 0x697386};
    return theme;
}

const Theme &themeOf(const QPalette &palette)
{
    // By the text, since a style sheet can make a background transparent, which reads as black.
    return palette.color(QPalette::Active, QPalette::WindowText).lightnessF() > 0.5 ? darkTheme() : lightTheme();
}

QColor translucent(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QStringList fontFamilies()
{
    return {"Inter", "Segoe UI", "Helvetica Neue", "Arial"};
}

QFont interfaceFont(int pixels, QFont::Weight weight)
{
    QFont font(fontFamilies());
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Full hinting changes widths, so that a layout would differ between screen, scaled picture and SVG.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    // Shaping small text takes a seventh of a frame, for kerning that hardly shows. Scripts that need it keep it.
    constexpr int largestUnshaped = 13;
    if (pixels <= largestUnshaped) {
        font.setStyleStrategy(static_cast<QFont::StyleStrategy>(font.styleStrategy() | QFont::PreferNoShaping));
    }
    return font;
}

} // namespace cyclesight

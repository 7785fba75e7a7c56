#include "cli/io/text_table.h"

#include "cli/io/terminal.h"

namespace cyclesight::cli {
namespace {

/// Besides the scripts of East Asia: their punctuation, the full-width forms, and emoji.
bool isWide(char32_t character)
{
    const auto within = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    if (within(0xff61, 0xffdc)) {
        return false; // The half-width forms.
    }
    const QChar::Script script = QChar::script(character);
    return script == QChar::Script_Han || script == QChar::Script_Hiragana || script == QChar::Script_Katakana ||
           script == QChar::Script_Hangul || within(0x3000, 0x33ff) || within(0xff01, 0xff60) ||
           within(0x1f300, 0x1faff);
}

/// In cells of a terminal. The C library's wcwidth would make the output depend on the locale.
qsizetype widthOnTerminal(const QString &text)
{
    qsizetype width = 0;
    for (const char32_t character : text.toUcs4()) {
        const QChar::Category category = QChar::category(character);
        if (category != QChar::Mark_NonSpacing && category != QChar::Other_Format) {
            width += isWide(character) ? 2 : 1;
        }
    }
    return width;
}

} // namespace

std::string alignColumns(std::vector<QStringList> rows, qsizetype leftColumns)
{
    QList<qsizetype> widths;
    for (QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            row[column] = printable(row[column]).replace('\t', ' ');
            widths[column] = std::max(widths[column], widthOnTerminal(row[column]));
        }
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            const QString padding(widths[column] - widthOnTerminal(row[column]), ' ');
            text += (column < leftColumns ? row[column] + padding : padding + row[column]) + "  ";
        }
        while (text.endsWith(' ')) {
            text.chop(1);
        }
        text += '\n';
    }
    return text.toStdString();
}

} // namespace cyclesight::cli

#include "gui/help/manual_document.h"

#include "gui/widgets/appearance.h"

#include <QFile>
#include <QImage>
#include <QRegularExpression>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

// A static library's resources are linked only if they are asked for, and the macro works only outside namespaces.
static void linkManualResources()
{
    Q_INIT_RESOURCE(manual);
}

namespace cyclesight {
namespace {

constexpr int manualMargin = 20;
constexpr int manualTextPixels = 14;

QString manualFile(const QString &name)
{
    linkManualResources();
    return ":/manual/" + name;
}

struct TextPiece {
    QTextCursor selection;
    QTextCharFormat format;
};

/// A copy, because changing a format joins and splits the block's own pieces.
std::vector<TextPiece> piecesOf(const QTextBlock &block)
{
    std::vector<TextPiece> pieces;
    for (auto each = block.begin(); !each.atEnd(); ++each) {
        QTextCursor cursor(block);
        cursor.setPosition(each.fragment().position());
        cursor.setPosition(each.fragment().position() + each.fragment().length(), QTextCursor::KeepAnchor);
        pieces.push_back({cursor, each.fragment().charFormat()});
    }
    return pieces;
}

bool leadsSomewhere(const QString &link)
{
    return link.startsWith('#') || link.startsWith("https://") || isManualPage(link.section('#', 0, 0));
}

void stylePieces(const QTextBlock &block, const Theme &theme)
{
    const int level = block.blockFormat().headingLevel();
    const bool codeBlock = block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    for (auto &[selection, format] : piecesOf(block)) {
        const bool code = codeBlock || format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies);
        const int pixels = level == 1 ? 26 : level == 2 ? 19 : level > 2 ? 16 : manualTextPixels;
        format.clearProperty(QTextFormat::FontSizeAdjustment);
        format.clearProperty(QTextFormat::FontPointSize);
        format.setProperty(QTextFormat::FontPixelSize, code ? pixels - 1 : pixels);
        if (code) {
            format.setFontFamilies(codeFont().families());
        }
        if (format.isAnchor()) {
            format.setAnchor(leadsSomewhere(format.anchorHref()));
            format.setAnchorHref(format.isAnchor() ? format.anchorHref() : QString());
            format.setForeground(format.isAnchor() ? theme.accent : theme.text);
            format.setFontUnderline(false);
        }
        selection.setCharFormat(format);
    }
}

void styleBlock(const QTextBlock &block, const Theme &theme)
{
    const auto isCode = [](const QTextBlock &each) {
        return each.isValid() && each.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCode(block)) {
        format.setBackground(theme.tinted(theme.text, 0.06));
        format.setNonBreakableLines(false);
        format.setTopMargin(isCode(block.previous()) ? 0 : 8);
        format.setBottomMargin(isCode(block.next()) ? 0 : 8);
    } else if (cursor.currentTable() == nullptr) {
        const int gap = block.text().isEmpty() ? 0 : block.textList() != nullptr ? 3 : 10;
        format.setTopMargin(format.headingLevel() > 1 ? 24 : gap);
        format.setBottomMargin(gap);
    }
    // The space between lines has no background, and would stripe the code.
    format.setLineHeight(isCode(block) ? 0 : 3, QTextBlockFormat::LineDistanceHeight);
    cursor.setBlockFormat(format);
    stylePieces(block, theme);
}

void styleTable(QTextTable &table, const Theme &theme)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(6);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat line = cell.format().toTableCellFormat();
            line.setBottomBorder(1);
            line.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            line.setBottomBorderBrush(theme.border);
            cell.setFormat(line);
        }
    }
}

/// How many letters of the message the cell quotes. It may have several quotations, and `…` stands for any text.
qsizetype quotedLength(const QString &cell, const QString &message)
{
    qsizetype longest = 0;
    for (const QString &quotation : cell.split(QChar::LineSeparator)) {
        const QStringList parts = quotation.split(u'…');
        const auto isQuoted = [&message](const QString &part) { return message.contains(part.trimmed()); };
        longest = std::ranges::all_of(parts, isQuoted) ? std::max(longest, quotation.size()) : longest;
    }
    return longest;
}

} // namespace

bool isManualPage(const QString &page)
{
    return page.endsWith(".md") && !page.contains("..") && QFile::exists(manualFile(page));
}

void loadManualPage(QTextDocument &document, const QString &page, const Theme &theme)
{
    QFile file(manualFile(page));
    QString markdown = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // Qt drops the text that follows an HTML tag without an end.
    markdown.replace("<br>", QString(QChar::LineSeparator));
    document.setUndoRedoEnabled(false);
    document.setDefaultFont(interfaceFont(manualTextPixels));
    document.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                       QTextDocument::MarkdownNoHTML);
    document.setDocumentMargin(manualMargin);
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block, theme);
    }
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            styleTable(*table, theme);
        }
    }
    edit.endEditBlock();
}

void fitManualPictures(QTextDocument &document, int width, double scale)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto &[selection, format] : piecesOf(block)) {
            QTextImageFormat place = format.toImageFormat();
            const QImage whole = place.isValid() ? QImage(manualFile(place.name())) : QImage();
            if (whole.isNull()) {
                continue;
            }
            // Scaled here, because the document's own scaling leaves small text unreadable.
            const int shown = std::clamp(width - 2 * manualMargin, 1, whole.width());
            document.addResource(QTextDocument::ImageResource, QUrl(place.name()),
                                 whole.convertToFormat(QImage::Format_RGB32)
                                     .scaledToWidth(qRound(shown * scale), Qt::SmoothTransformation));
            place.setWidth(shown);
            place.setHeight(static_cast<double>(shown) * whole.height() / whole.width());
            selection.setCharFormat(place);
        }
    }
}

QTextBlock headingWithAnchor(const QTextDocument &document, const QString &anchor)
{
    static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == anchor) {
            return block;
        }
    }
    return {};
}

QTextCursor rowAboutMessage(const QTextBlock &heading, const QString &message)
{
    QTextCursor best;
    qsizetype longest = 0;
    for (QTextBlock block = heading.next(); block.isValid() && block.blockFormat().headingLevel() == 0;
         block = block.next()) {
        const QTextTable *table = QTextCursor(block).currentTable();
        const QTextTableCell cell = table != nullptr ? table->cellAt(block.position()) : QTextTableCell();
        if (table == nullptr || cell.row() == 0 || cell.column() != 0) {
            continue;
        }
        if (const qsizetype length = quotedLength(block.text(), message); length > longest) {
            longest = length;
            best = cell.firstCursorPosition();
            best.setPosition(table->cellAt(cell.row(), table->columns() - 1).lastPosition(), QTextCursor::KeepAnchor);
        }
    }
    return best;
}

} // namespace cyclesight

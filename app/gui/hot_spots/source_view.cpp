#include "gui/hot_spots/source_view.h"

#include "charts/painting/labels.h"
#include "gui/widgets/appearance.h"
#include "text/profile_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace cyclesight {
namespace {

constexpr int shareColumnWidth = 52;
constexpr int lineNumberWidth = 42;
constexpr int sourceMarginWidth = 2 * shareColumnWidth + lineNumberWidth + 6;
constexpr int sourceHeadingHeight = 20;

/// Only comments, strings and keywords get a colour, so that the tint of the hot lines stands out.
class SourceHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override
    {
        static const QRegularExpression token(
            R"re((//.*|/\*.*?\*/)|(/\*.*)|("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)')|^\s*#\s*\w+|\b(?:break|case|class|const|)re"
            R"re(continue|default|do|else|enum|for|goto|if|inline|return|static|struct|switch|typedef|volatile|while)\b)re");
        const Theme &theme = currentTheme();
        qsizetype from = 0;
        setCurrentBlockState(0);
        if (previousBlockState() == 1) {
            const qsizetype end = text.indexOf("*/");
            from = end < 0 ? text.size() : end + 2;
            setFormat(0, static_cast<int>(from), theme.dimText);
            setCurrentBlockState(end < 0 ? 1 : 0);
        }
        for (const QRegularExpressionMatch &match : token.globalMatch(text, from)) {
            const bool comment = match.hasCaptured(1) || match.hasCaptured(2);
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      comment ? theme.dimText : (match.hasCaptured(3) ? theme.good : theme.accent));
            setCurrentBlockState(match.hasCaptured(2) ? 1 : 0);
        }
    }
};

} // namespace

SourceView::SourceView() : m_margin(new QWidget(this)), m_highlighter(new SourceHighlighter(document()))
{
    setObjectName("source");
    setAccessibleName(tr("Source code"));
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
    setViewportMargins(sourceMarginWidth, sourceHeadingHeight, 0, 0);
    m_margin->setObjectName("sourceMargin");
    m_margin->setCursor(Qt::PointingHandCursor);
    m_margin->setToolTip(tr("Click to open the line in your editor"));
    m_margin->installEventFilter(this);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &SourceView::tintLines);
    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
}

void SourceView::setShares(std::map<int, LineShares> shares)
{
    m_shares = std::move(shares);
    tintLines();
}

void SourceView::tintLines()
{
    double hottest = 0;
    for (const auto &[line, shares] : m_shares) {
        hottest = std::max(hottest, shares.self);
    }
    QList<QTextEdit::ExtraSelection> tints;
    for (const auto &[line, shares] : m_shares) {
        if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid() && shares.self > 0) {
            QTextEdit::ExtraSelection tint{QTextCursor(block), {}};
            tint.format.setBackground(
                currentTheme().tinted(currentTheme().caution, 0.03 + 0.27 * shares.self / hottest));
            tint.format.setProperty(QTextFormat::FullWidthSelection, true);
            tints.append(tint);
        }
    }
    if (m_shares.empty()) {
        QTextEdit::ExtraSelection current{QTextCursor(textCursor().block()), {}};
        current.format.setBackground(currentTheme().tinted(currentTheme().accent, 0.18));
        current.format.setProperty(QTextFormat::FullWidthSelection, true);
        tints.append(current);
    }
    setExtraSelections(tints);
    m_margin->update();
}

void SourceView::showLine(int line)
{
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
}

int SourceView::currentLine() const
{
    return textCursor().blockNumber() + 1;
}

void SourceView::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(contentsRect().left(), contentsRect().top(), sourceMarginWidth,
                          viewport()->height() + sourceHeadingHeight);
}

void SourceView::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
        tintLines();
    }
}

bool SourceView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_margin && event->type() == QEvent::Paint) {
        paintMargin();
        return true;
    }
    if (watched == m_margin && event->type() == QEvent::MouseButtonPress) {
        const auto *click = static_cast<QMouseEvent *>(event);
        if (const int y = click->pos().y() - sourceHeadingHeight; y >= 0 && click->button() == Qt::LeftButton) {
            setTextCursor(QTextCursor(cursorForPosition({0, y}).block()));
            emit lineActivated(currentLine());
        }
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void SourceView::paintMargin()
{
    const Theme &theme = currentTheme();
    QPainter painter(m_margin);
    const auto draw = [&](int column, double top, double height, const QString &text, const QColor &colour) {
        painter.setPen(colour);
        drawFigure(painter,
                   QRectF(column * shareColumnWidth, top, column == 2 ? lineNumberWidth : shareColumnWidth, height),
                   text);
    };
    painter.setFont(interfaceFont(12));
    if (!m_shares.empty()) {
        draw(0, 0, sourceHeadingHeight, tr("Self"), theme.dimText);
        draw(1, 0, sourceHeadingHeight, tr("Total"), theme.dimText);
    }
    painter.setClipRect(m_margin->rect().adjusted(0, sourceHeadingHeight, 0, 0));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset()).translated(0, sourceHeadingHeight);
        if (box.top() > m_margin->height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        const double height = fontMetrics().height();
        if (const auto found = m_shares.find(line); found != m_shares.end()) {
            const auto text = [](double share) {
                return share > 0 ? sampledShareText(SampledShare{share}) : QString();
            };
            draw(0, box.top(), height, text(found->second.self), theme.text);
            draw(1, box.top(), height, text(found->second.total), theme.dimText);
        }
        draw(2, box.top(), height, QString::number(line),
             line == currentLine() ? theme.accent : theme.tinted(theme.dimText, 0.7));
    }
}

} // namespace cyclesight

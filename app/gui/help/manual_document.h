#pragma once

#include "charts/model/theme.h"

#include <QTextBlock>
#include <QTextCursor>

/// A page of the manual as a text document. A page is named as in docs/, such as "window.md".
namespace cyclesight {

bool isManualPage(const QString &page);

/// A link to a file that is not part of the manual becomes plain text.
void loadManualPage(QTextDocument &document, const QString &page, const Theme &theme);

/// Shrinks the pictures to a view that is `width` wide, with `scale` pixels of the screen per unit.
void fitManualPictures(QTextDocument &document, int width, double scale);

/// Anchors are made from headings as GitHub does it. The block is invalid if no heading has that one.
QTextBlock headingWithAnchor(const QTextDocument &document, const QString &anchor);

/// Selects the row, in the tables of the heading's section, whose first cell quotes the most of the message. Null if
/// none quotes it.
QTextCursor rowAboutMessage(const QTextBlock &heading, const QString &message);

} // namespace cyclesight

#pragma once

#include <QJsonObject>

namespace cyclesight::test {

/// Loads a page in headless Chromium, with no network, and gives the object that a JavaScript expression makes of it;
/// empty if that fails. The page's content policy is taken out first, so that it cannot hide a fault in the escaping.
QJsonObject inspectInBrowser(const QByteArray &html, const QString &expression);

} // namespace cyclesight::test

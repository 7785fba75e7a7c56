#pragma once

#include "report/report_page.h"
#include "store/read/session.h"

namespace cyclesight {

/// As `htmlReport`, under notes on the state of the link. A session without figures gets only the notes.
QByteArray liveReport(const Session &session, const QString &title, const std::vector<report::Note> &linkNotes);

} // namespace cyclesight

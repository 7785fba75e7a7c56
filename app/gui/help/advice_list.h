#pragma once

#include "analysis/findings/warnings.h"
#include "gui/state/view_state.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QToolButton;

namespace cyclesight {

struct Advice {
    QString text;    ///< Plain.
    QString place;   ///< Of its cure in the manual; empty if there is none.
    QString title{}; ///< The start of the message, if that is shown elsewhere.

    bool operator==(const Advice &) const = default;
};

std::vector<Advice> adviceOn(const std::vector<Warning> &warnings);

/// Warnings one below the other, each with a link to its cure. It is hidden while it has none.
class AdviceList : public QWidget {
    Q_OBJECT

public:
    /// `role` is that of the texts, as for plainLabel.
    explicit AdviceList(ViewState &state, const char *role = "");

    void setAdvice(const std::vector<Advice> &advice);
    /// One line per warning.
    QString text() const;

private:
    void addRow();

    ViewState &m_state;
    const char *m_role;
    QGridLayout *m_grid;
    std::vector<Advice> m_advice;
    std::vector<std::pair<QLabel *, QToolButton *>> m_rows;
};

} // namespace cyclesight

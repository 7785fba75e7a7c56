#pragma once

#include "gui/window_driver.h"
#include "support/pseudo_terminal.h"
#include "support/scripted_board.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cyclesight::test {

/// The real probe at the far end of a pseudo-terminal with a return wire. While the test's event loop runs, so does the
/// board, in step with the wall clock: at 100 MHz, each 10 ms hold one call of bubble (3 ms), quick (1 ms) and
/// `awkwardName` (0.1 ms), and each second prints a line.
class WiredBoard {
public:
    WiredBoard();

    PseudoTerminal &cable() { return m_cable; }
    /// Types the port into the window, connects, and boots the board once the port is open.
    void connectFrom(WindowDriver &driver);
    /// Stops the board and sends all that it has measured. Returns how often each counter was called.
    int halt();

private:
    void catchUp();
    void exchangeBytes();

    PseudoTerminal m_cable;
    ScriptedBoard m_board;
    QTimer m_pace;
    QElapsedTimer m_sinceBoot;
    int m_rounds = 0;
};

} // namespace cyclesight::test

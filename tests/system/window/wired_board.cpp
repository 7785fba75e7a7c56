#include "wired_board.h"

#include "gui/synthetic_session.h"

#include <QLabel>

namespace cyclesight::test {

namespace {

constexpr std::uint32_t wiredClockHz = 100'000'000;
constexpr int roundMilliseconds = 10;

} // namespace

WiredBoard::WiredBoard() : m_board(wiredClockHz)
{
    m_board.send({});
    QObject::connect(&m_pace, &QTimer::timeout, [this] { catchUp(); });
}

void WiredBoard::connectFrom(WindowDriver &driver)
{
    driver.type("port", m_cable.path());
    driver.press(Qt::Key_Return);
    const Workspace &workspace = driver.window().workspace();
    const auto opened = [&] {
        return workspace.source().name == m_cable.path() && workspace.capture().link.state == Link::State::Open;
    };
    if (!QTest::qWaitFor(opened, 30000)) {
        throw std::runtime_error("The port did not open: " + driver.banner().toStdString());
    }
    m_sinceBoot.start();
    m_pace.start(roundMilliseconds);
}

int WiredBoard::halt()
{
    m_pace.stop();
    m_board.flush();
    exchangeBytes();
    return m_rounds;
}

void WiredBoard::catchUp()
{
    for (; m_rounds < m_sinceBoot.elapsed() / roundMilliseconds; ++m_rounds) {
        m_board.span("bubble", 300'000);
        m_board.span("quick", 100'000);
        m_board.span(awkwardName, 10'000);
        if (m_rounds % 100 == 0) {
            const std::string line = "second " + std::to_string(m_rounds / 100) + "\n";
            PERF_Text(line.data(), line.size());
        }
        m_board.idle(590'000);
    }
    exchangeBytes();
}

void WiredBoard::exchangeBytes()
{
    const std::vector<std::uint8_t> sent = m_board.takeBytes();
    m_cable.write(QByteArray(reinterpret_cast<const char *>(sent.data()), std::ssize(sent)));
    const QByteArray received = m_cable.read();
    m_board.send(std::vector<std::uint8_t>(received.begin(), received.end()));
}

} // namespace cyclesight::test

#include "sources/local/demo_source.h"

#include "platform/helper_programs.h"
#include "platform/process.h"

#include <QCoreApplication>
#include <QProcess>

namespace cyclesight {
namespace {

class DemoDevice : public Device {
    Q_DECLARE_TR_FUNCTIONS(DemoDevice)

public:
    DemoDevice(const QString &program, Inbox &inbox) : Device(inbox)
    {
        connect(&m_process, &QProcess::started, this, [this, program] { report({Link::State::Open, program}); });
        connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] { deliver(m_process.readAll()); });
        connect(&m_process, &QProcess::errorOccurred, this, [this, program](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                report({Link::State::Failed, program, m_process.errorString()});
            }
        });
        connect(&m_process, &QProcess::finished, this, [this, program] {
            deliver(m_process.readAll());
            report({Link::State::Failed, program, tr("It stopped by itself")});
        });
        // Ctrl-C goes to all of a terminal's programs, and must end the recording before it ends the demo.
        shieldFromInterruption(m_process);
        m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_process.start(program, {});
    }

    ~DemoDevice() override
    {
        // Bytes may only follow the report that the link is open, and a demo that is still starting has made none.
        const bool reportedOpen = m_process.state() == QProcess::Running;
        m_process.disconnect(this);
        m_process.kill();
        m_process.waitForFinished();
        if (reportedOpen) {
            deliver(m_process.readAll());
        }
    }

    void send(const QByteArray &bytes) override
    {
        if (m_process.state() == QProcess::Running) {
            m_process.write(bytes);
        }
    }

private:
    QProcess m_process;
};

} // namespace

QString demoProgram()
{
    // Tests and benchmarks lie in other folders than the program.
    return qEnvironmentVariable("CYCLESIGHT_DEMO", helperProgram("cyclesight-demo"));
}

std::unique_ptr<Source> startDemoSource(Inbox &inbox)
{
    return startDevice([program = demoProgram(), &inbox] { return std::make_unique<DemoDevice>(program, inbox); });
}

} // namespace cyclesight

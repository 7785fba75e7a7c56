#pragma once

#include "sources/serial/port_watcher.h"
#include "sources/source_factory.h"

#include <QComboBox>
#include <QPushButton>

namespace cyclesight {

/// Port, baud rate, lines and the Connect button. Choosing a port brings back the settings remembered for its board.
class ConnectionFields : public QWidget {
    Q_OBJECT

public:
    explicit ConnectionFields(const PortWatcher &watcher);

    void setSource(const SourceSpec &source);
    /// While connected the port is fixed, and the button disconnects.
    void setConnected(bool connected);
    /// The settings of a port then show only once one is named.
    void makeCompact();
    /// As a press of the button.
    void submit();
    /// As if it were typed and submitted.
    void connectTo(const QString &port);

signals:
    void connectRequested(const cyclesight::SourceSpec &source);
    /// The typed path is a file, not a port.
    void openRequested(const QString &file);
    void disconnectRequested();
    void settingsChanged(const cyclesight::SerialSettings &settings);

private:
    QString typedPort() const;
    /// Unset if the baud rate is no positive number.
    std::optional<SerialSettings> settings() const;
    void showSettings(const SerialSettings &settings);
    void showPorts(const Ports &ports);
    void requestConnection();
    void showPort();
    void noteSettingsEdited();
    void enableControls();

    QComboBox *m_port;
    QComboBox *m_baud;
    QPushButton *m_lines;
    QAction *m_dtr;
    QAction *m_rts;
    QAction *m_flow;
    QPushButton *m_button;
    QString m_connectedPort;
    bool m_connected = false;
    bool m_serial = true;
    bool m_compact = false;
    bool m_settingsEdited = false; ///< Since the last connection; they are then used instead of the remembered ones.
};

} // namespace cyclesight

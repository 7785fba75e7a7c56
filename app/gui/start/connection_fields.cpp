#include "gui/start/connection_fields.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QRegularExpressionValidator>

namespace cyclesight {

ConnectionFields::ConnectionFields(const PortWatcher &watcher)
    : m_port(choiceBox("port", tr("Serial port"))), m_baud(choiceBox("baud", tr("Baud rate"))),
      m_lines(new QPushButton(tr("Lines"))), m_button(new QPushButton)
{
    for (QComboBox *box : {m_port, m_baud}) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr);
    }
    m_port->lineEdit()->setPlaceholderText(tr("Port or address"));
    m_port->setToolTip(tr("A serial port, its path, or tcp://HOST:PORT"));
    m_port->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    for (const int baud : {9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600, 1000000, 2000000, 3000000}) {
        m_baud->addItem(QString::number(baud));
    }
    m_baud->setValidator(new QRegularExpressionValidator(QRegularExpression("[1-9][0-9]{0,8}"), this));
    m_baud->setFixedWidth(104);

    auto *menu = new QMenu(this);
    m_dtr = menu->addAction(tr("Assert DTR"));
    m_rts = menu->addAction(tr("Assert RTS"));
    m_flow = menu->addAction(tr("RTS/CTS flow control"));
    for (QAction *line : menu->actions()) {
        line->setCheckable(true);
        connect(line, &QAction::triggered, this, &ConnectionFields::noteSettingsEdited);
    }
    m_lines->setObjectName("lines");
    m_lines->setProperty("role", "menu");
    m_lines->setToolTip(tr("DTR, RTS and flow control"));
    m_lines->setMenu(menu);
    m_button->setObjectName("connect");
    m_button->setMinimumWidth(100);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addWidget(m_port, 1);
    layout->addWidget(m_baud);
    layout->addWidget(m_lines);
    layout->addWidget(m_button);

    showSettings({});
    showPorts(watcher.ports());
    setConnected(false);
    connect(&watcher, &PortWatcher::changed, this, [this, &watcher] { showPorts(watcher.ports()); });
    connect(m_port, &QComboBox::editTextChanged, this, &ConnectionFields::showPort);
    connect(m_port->lineEdit(), &QLineEdit::returnPressed, this, &ConnectionFields::requestConnection);
    // Not the box's own signal, which a stray turn of the wheel gives too, and would end a recording.
    connect(m_port->view(), &QAbstractItemView::pressed, this, [this](const QModelIndex &index) {
        if (m_connected) {
            m_port->hidePopup();
            m_port->setCurrentIndex(index.row());
            requestConnection();
        }
    });
    connect(m_baud, &QComboBox::editTextChanged, this, &ConnectionFields::enableControls);
    connect(m_baud, &QComboBox::activated, this, &ConnectionFields::noteSettingsEdited);
    connect(m_baud->lineEdit(), &QLineEdit::textEdited, this, [this] { m_settingsEdited = !m_connected; });
    connect(m_baud->lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (m_connected) {
            noteSettingsEdited();
        }
    });
    connect(m_baud->lineEdit(), &QLineEdit::returnPressed, this, [this] {
        if (!m_connected) {
            submit();
        }
    });
    connect(m_button, &QPushButton::clicked, this, &ConnectionFields::submit);
}

void ConnectionFields::setSource(const SourceSpec &source)
{
    m_settingsEdited = false;
    m_connectedPort = source.name;
    m_port->setEditText(source.name);
    showSettings(source.serial);
}

void ConnectionFields::setConnected(bool connected)
{
    m_connected = connected;
    m_button->setText(connected ? tr("Disconnect") : tr("Connect"));
    setRole(m_button, connected ? "" : "primary");
    enableControls();
}

void ConnectionFields::submit()
{
    if (m_connected) {
        emit disconnectRequested();
    } else {
        requestConnection();
    }
}

/// While connected, another port takes the place of the present one.
void ConnectionFields::requestConnection()
{
    if (typedPort().isEmpty() || (m_serial && !settings()) || (m_connected && typedPort() == m_connectedPort)) {
        return;
    }
    if (!namesSource(typedPort()) && QFileInfo(typedPort()).isFile()) {
        emit openRequested(typedPort());
        return;
    }
    SourceSpec source = parseSource(typedPort());
    source.serial = settings().value_or(source.serial);
    m_settingsEdited = false;
    emit connectRequested(source);
}

void ConnectionFields::connectTo(const QString &port)
{
    m_port->setEditText(port);
    submit();
}

QString ConnectionFields::typedPort() const
{
    return m_port->currentText().trimmed();
}

std::optional<SerialSettings> ConnectionFields::settings() const
{
    const int baud = m_baud->currentText().toInt();
    if (baud <= 0) {
        return std::nullopt;
    }
    return SerialSettings{.baud = baud,
                          .dtr = m_dtr->isChecked(),
                          .rts = m_rts->isChecked(),
                          .flow = m_flow->isChecked() ? FlowControl::Hardware : FlowControl::None};
}

void ConnectionFields::showSettings(const SerialSettings &settings)
{
    m_baud->setCurrentIndex(m_baud->findText(QString::number(settings.baud)));
    m_baud->setEditText(QString::number(settings.baud));
    m_dtr->setChecked(settings.dtr);
    m_rts->setChecked(settings.rts);
    m_flow->setChecked(settings.flow == FlowControl::Hardware);
    enableControls();
}

void ConnectionFields::showPorts(const Ports &ports)
{
    const QString typed = m_port->currentText();
    {
        const QSignalBlocker blocker(m_port);
        m_port->clear();
        for (const Port &port : ports) {
            m_port->addItem(port.path);
            m_port->setItemData(m_port->count() - 1, plainToolTip(port.description), Qt::ToolTipRole);
        }
        m_port->addItem("demo");
        m_port->setCurrentIndex(m_port->findText(typed));
        m_port->setEditText(typed);
    }
    if (typed.isEmpty() && !ports.empty() && ports.front().vendor != 0) {
        m_port->setEditText(ports.front().path);
    }
}

void ConnectionFields::showPort()
{
    const SourceSpec source = parseSource(typedPort());
    m_serial = source.kind == SourceSpec::Kind::Serial;
    if (!m_settingsEdited) {
        showSettings(source.serial);
    }
    enableControls();
}

void ConnectionFields::noteSettingsEdited()
{
    m_settingsEdited = !m_connected;
    enableControls();
    // The fields may show the settings of another port, which is typed but not yet connected.
    if (const std::optional<SerialSettings> chosen = settings(); chosen && typedPort() == m_connectedPort) {
        emit settingsChanged(*chosen);
    }
}

void ConnectionFields::makeCompact()
{
    m_compact = true;
    enableControls();
}

void ConnectionFields::enableControls()
{
    m_port->setMinimumWidth(typedPort().contains("://") ? 230 : 150);
    const bool showsSettings = m_serial && !(m_compact && typedPort().isEmpty());
    m_baud->setVisible(showsSettings);
    m_lines->setVisible(showsSettings);
    m_rts->setEnabled(!m_flow->isChecked());
    m_button->setEnabled(m_connected || (!typedPort().isEmpty() && (!m_serial || settings())));
}

} // namespace cyclesight

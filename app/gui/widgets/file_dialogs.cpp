#include "gui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace cyclesight {

namespace {

constexpr auto lastFolderKey = "files/lastFolder";

QFileDialog *makeFileDialog(QWidget *parent, const QString &title, const QString &filter, FileChosen chosen)
{
    auto *dialog = new QFileDialog(parent, title, QSettings().value(lastFolderKey).toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
        const QString file = dialog->selectedFiles().value(0);
        QSettings().setValue(lastFolderKey, QFileInfo(file).absolutePath());
        chosen(file);
    });
    return dialog;
}

} // namespace

void askForFileToOpen(QWidget *parent, const QString &title, const QString &filter, FileChosen chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, filter, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askForFolderToOpen(QWidget *parent, const QString &title, FileChosen chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, {}, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askForFilesToOpen(QWidget *parent, const QString &title, const QString &filter,
                       std::function<void(const QStringList &files)> chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, filter, [](const QString &) {});
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->open();
}

void askForFileToSave(QWidget *parent, const QString &title, const QString &filter, const QString &suggestedName,
                      FileChosen chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, filter, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    dialog->open();
}

} // namespace cyclesight

#include "capture/open_file.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "store/file/database.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QCoreApplication>
#include <QTranslator>

namespace cyclesight::test {
namespace {

class GermanStore : public QTranslator {
public:
    QString translate(const char *context, const char *english, const char *, int) const override
    {
        const bool known = context == QByteArray("cyclesight::Messages") && QByteArray(english).contains("SQLite");
        return known ? "Keine Sitzung: „%1“ (100 %)" : QString();
    }
    bool isEmpty() const override { return false; }
};

} // namespace

class MessageTranslationTest : public QObject {
    Q_OBJECT

private slots:
    void theStoreSpeaksTheApplicationsLanguage()
    {
        const ScratchFolder folder;
        const QString file = folder.path("50%1.db");
        Database(toPath(file), true).runScript("CREATE TABLE things (name TEXT)");
        GermanStore translator;
        QCoreApplication::installTranslator(&translator);
        QString message;
        try {
            openFile(toPath(file));
        } catch (const InputError &error) {
            message = error.what();
        }
        QCOMPARE(message, "Keine Sitzung: „" + file + "“ (100 %)");
    }
};

CYCLESIGHT_SUITE(MessageTranslationTest);

} // namespace cyclesight::test

#include "message_translation_test.moc"

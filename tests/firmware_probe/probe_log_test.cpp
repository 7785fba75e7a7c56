#include "model/input_error.h"
#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"
#include "symbols/logs/log_dictionary.h"
#include "symbols/logs/log_format.h"

#include <QCoreApplication>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <bit>
#include <cinttypes>

namespace cyclesight::test {
namespace {

template <typename Number>
void logFromTemplate(Number number)
{
    PERF_LOG("in a template: %d", number);
}

Records someLines()
{
    ScriptedBoard board;
    PERF_LOG("plain {text} | \"quoted\" µ\n");
    board.advance(40);
    PERF_LOG("%d %" PRIu32 " %04x %c %.2f 100%%", -5, 4'000'000'000U, 0xAB, 'z', 2.5);
    PERF_LOG("%d%d%d%d%d%d%d%d", 1, 2, 3, 4, 5, 6, 7, 8);
    logFromTemplate(short{-7});
    board.flush();
    return Received(board.takeBytes()).records();
}

QStringList textsOf(const Records &records)
{
    QStringList texts;
    for (const Record &record : records) {
        if (const auto *log = std::get_if<record::Log>(&record)) {
            texts << QString::fromStdString(log->text);
        }
    }
    return texts;
}

LogFormats ownFormats()
{
    return readLogFormats(QCoreApplication::applicationFilePath().toStdString());
}

} // namespace

class ProbeLogTest : public QObject {
    Q_OBJECT

    std::filesystem::path saved(const QByteArray &content) const
    {
        QFile file(m_folder.filePath("dictionary"));
        if (!file.open(QIODevice::WriteOnly)) {
            qFatal("Cannot open %s.", qPrintable(file.fileName()));
        }
        file.write(content);
        return file.fileName().toStdString();
    }

    QTemporaryDir m_folder;
    const QStringList m_texts = {"plain {text} | \"quoted\" µ\n", "-5 4000000000 00ab z 2.50 100%", "12345678",
                                 "in a template: -7"};

private slots:
    void theElfFileRestoresTheText()
    {
        Records records = someLines();
        QVERIFY(!LogDictionary(ownFormats()).restore(records));
        QCOMPARE(textsOf(records), m_texts);
    }

    void soDoesItsJsonHoweverItWasSaved()
    {
        const QByteArray json = QByteArray::fromStdString(logFormatsAsJson(ownFormats()));
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE)(QChar(0xFEFF) + QString::fromUtf8(json));
        for (const QByteArray &content : {json, QByteArray("\xEF\xBB\xBF" + json).replace("\n", "\r\n"), utf16}) {
            Records records = someLines();
            QVERIFY(!LogDictionary(readLogFormats(saved(content))).restore(records));
            QCOMPARE(textsOf(records), m_texts);
        }
    }

    void everyEscapeSequenceKeepsItsMeaning()
    {
        ScriptedBoard board;
        PERF_LOG("\a\b\f\n\r\t\v\?\'\"\\ \033[0m \x41"
                 "B \1011 \u00B5\u20AC\U0001F600 \xB0 %d",
                 1);
        PERF_LOG(R"x(raw (\n) )x"
                 " ends\0 here");
        board.flush();
        const Records received = Received(board.takeBytes()).records();
        const LogFormats fromJson = readLogFormats(saved(QByteArray::fromStdString(logFormatsAsJson(ownFormats()))));
        for (const LogFormats &formats : {ownFormats(), fromJson}) {
            Records records = received;
            QVERIFY(!LogDictionary(formats).restore(records));
            QCOMPARE(textsOf(records), QStringList({QString::fromUtf8("\a\b\f\n\r\t\v?'\"\\ \033[0m AB A1 µ€😀 \xB0 1"),
                                                    "raw (\\n)  ends"}));
        }
    }

    void aStoredLineGetsItsTextLater()
    {
        const LogDictionary dictionary({.buildMark = 9, .formats = {"speed %d"}});
        const std::uint32_t format = logFormatHash("speed %d");
        const std::vector<std::uint32_t> arguments{42};
        QCOMPARE(dictionary.textOf(9, format, arguments), "speed 42");
        QCOMPARE(dictionary.textOf(std::nullopt, format, arguments), "speed 42");
        QVERIFY(!dictionary.textOf(10, format, arguments));
        QVERIFY(!dictionary.textOf(9, format + 1, arguments));
    }

    void aLineThatHasTextKeepsIt()
    {
        Records records{record::Log{.text = "from a trace"}};
        QVERIFY(!LogDictionary(ownFormats()).restore(records));
        QCOMPARE(textsOf(records), QStringList("from a trace"));
    }

    void aBuildWithAnotherLineIsRefused()
    {
        LogFormats formats = ownFormats();
        formats.formats.emplace_back("new");
        formats.buildMark += 4;
        Records records = someLines();
        QVERIFY(LogDictionary(formats).restore(records));
        QCOMPARE(textsOf(records).join(""), "");
    }

    void aBuildWithOneLetterChangedIsRefused()
    {
        LogFormats formats = ownFormats();
        std::ranges::find(formats.formats, "in a template: %d")->front() = 'o';
        Records records = someLines();
        QVERIFY(LogDictionary(formats).restore(records));
        QCOMPARE(textsOf(records).last(), "");
    }

    void otherFilesGetAnError()
    {
        for (const char *content : {"", "text", "[]", "\177ELF cut", R"({"cyclesight_log_dictionary": 2})",
                                    R"({"cyclesight_log_dictionary": 1, "build_mark": 1, "formats": [3]})"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, readLogFormats(saved(content)));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, readLogFormats(m_folder.path().toStdString()));
    }

    void onlyAHigherVersionIsCalledNewer()
    {
        const auto refusal = [this](const QByteArray &version) {
            try {
                readLogFormats(saved("{\"cyclesight_log_dictionary\": " + version + '}'));
            } catch (const InputError &error) {
                return QString::fromUtf8(error.what());
            }
            return QString();
        };
        QVERIFY(refusal("2").contains("from a newer version"));
        for (const char *version : {"0", "-1", "1.5", "null", "\"1\"", "[]"}) {
            QVERIFY2(refusal(version).contains("is a damaged log dictionary"), version);
        }
    }

    void formatsAsPrintfDoes()
    {
        const auto formatted = [](const char *format, std::vector<std::uint32_t> words) {
            return QString::fromStdString(formatLog(format, words));
        };
        QCOMPARE(formatted("[%5d|%-5u|%+ld|%#x|%.3d]", {42, 42, 42, 255, 7}), "[   42|42   |+42|0xff|007]");
        QCOMPARE(formatted("%hhd %hu %X", {0xFF, 0x1FFFF, 0xBEEF}), "-1 65535 BEEF");
        QCOMPARE(formatted("%8.3f %g", {std::bit_cast<std::uint32_t>(1.5F), std::bit_cast<std::uint32_t>(0.25F)}),
                 "   1.500 0.25");
        QCOMPARE(formatted("%s %p", {0x8000100, 32}), "<string at 0x08000100> 0x00000020");
        QCOMPARE(formatted("%n %d %d %", {1}), "%n 1 %d %");
    }
};

CYCLESIGHT_SUITE(ProbeLogTest);

} // namespace cyclesight::test

#include "probe_log_test.moc"

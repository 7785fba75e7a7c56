#include "model/input_error.h"
#include "store/read/stream.h"
#include "support/every_answer.h"
#include "support/session_editor.h"
#include "support/suite.h"

#include <random>

using namespace cyclesight;
using namespace cyclesight::test;

/// The fuzzer's property, from a fixed seed: a session whose checksums are right gives answers or InputErrors.
class EditedBlocksTest : public QObject {
    Q_OBJECT

    static bool isAccepted(SessionEditor &editor, std::span<const std::uint8_t> edits)
    {
        Session session;
        try {
            session = editor.open(edits);
        } catch (const InputError &) {
            return false;
        }
        return answersAll(everyAnswerOf(session));
    }

    std::optional<SessionEditor> m_editor;

private slots:
    void initTestCase() { m_editor.emplace(); }

    void theUneditedSessionHasAllThatCanBeEdited()
    {
        QVERIFY(isAccepted(*m_editor, {}));
        QVERIFY(m_editor->blockCount() <= 256);
        const Session session = m_editor->open({});
        const Streams &streams = session.streams();
        QCOMPARE(streams.spans.index->levels.size(), 3);
        QVERIFY(streams.spans.index->levels[0].first != 0 && !streams.pinnedSpans->empty());
        QVERIFY(streams.intervals.index->levels.size() >= 2 && streams.readings.index->levels.size() >= 2);
        QCOMPARE(session.boots().size(), 2);
        QVERIFY(session.status().lines != 0 && session.status().totalsBeforeAttach != 0);
    }

    void randomEditsGiveAnswersOrAnError_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("this format") << "";
        QTest::newRow("format 1") << FORMAT_1_SESSION;
    }

    void randomEditsGiveAnswersOrAnError()
    {
        QFETCH(QString, file);
        SessionEditor editor(file.toStdString());
        constexpr int trials = 400;
        std::mt19937 random(11);
        int answered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Bytes edits(SessionEditor::editBytes * (1 + trial % 2));
            std::ranges::generate(edits, [&] { return static_cast<std::uint8_t>(random()); });
            answered += isAccepted(editor, edits) ? 1 : 0;
        }
        QVERIFY2(answered > trials / 20 && answered < trials, qPrintable(QString::number(answered)));
    }
};

CYCLESIGHT_SUITE(EditedBlocksTest);
#include "edited_blocks_test.moc"

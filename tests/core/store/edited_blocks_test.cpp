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

    bool isAccepted(std::span<const std::uint8_t> edits)
    {
        Session session;
        try {
            session = m_editor->open(edits);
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
        QVERIFY(isAccepted({}));
        QVERIFY(m_editor->blockCount() <= 256);
        const Session session = m_editor->open({});
        const Streams &streams = session.streams();
        QCOMPARE(streams.spans.index->levels.size(), 3);
        QVERIFY(streams.spans.index->levels[0].first != 0 && !streams.pinnedSpans->empty());
        QVERIFY(streams.intervals.index->levels.size() >= 2 && streams.readings.index->levels.size() >= 2);
        QCOMPARE(session.boots().size(), 2);
        QVERIFY(session.status().lines != 0 && session.status().totalsBeforeAttach != 0);
    }

    /// A step of the replay has the heap but no boot. The findings must get past it, to the queries that refuse.
    void aHeapBeforeAnyBootEndsInAnError()
    {
        const QByteArray edits = QByteArray::fromHex("1c0000000100000001c6e92de1e9e97c0017e9e9e97400ffffffffff17");
        QVERIFY(!isAccepted(Bytes(edits.begin(), edits.end())));
    }

    void randomEditsGiveAnswersOrAnError()
    {
        constexpr int trials = 400;
        std::mt19937 random(11);
        int answered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Bytes edits(SessionEditor::editBytes * (1 + trial % 2));
            std::ranges::generate(edits, [&] { return static_cast<std::uint8_t>(random()); });
            answered += isAccepted(edits) ? 1 : 0;
        }
        QVERIFY2(answered > trials / 20 && answered < trials, qPrintable(QString::number(answered)));
    }
};

CYCLESIGHT_SUITE(EditedBlocksTest);
#include "edited_blocks_test.moc"

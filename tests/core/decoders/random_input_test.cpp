#include "decoders/probe/framing.h"
#include "impossible_figure.h"
#include "opened_text.h"
#include "support/suite.h"

#include <random>

namespace cyclesight::test {

/// Seeded inputs of a sound form, many with numbers at the edges of their types.
class RandomInputTest : public QObject {
    Q_OBJECT

    using Body = std::vector<std::uint8_t>;

    std::uint64_t below(std::uint64_t end) { return m_random() % end; }

    std::uint64_t anyNumber()
    {
        const std::uint64_t power = std::uint64_t{1} << below(64);
        const std::array<std::uint64_t, 6> edges{power, power - 1, UINT64_MAX, INT64_MAX, 0, 1};
        return below(2) == 0 ? below(1000) : edges.at(below(edges.size()));
    }

    QByteArray anyOf(const QByteArrayList &texts) { return texts.at(static_cast<qsizetype>(below(texts.size()))); }

    /// Puts one of `numbers` for each #, and a short name for each @.
    QByteArray filled(const QByteArray &form, const QByteArrayList &numbers)
    {
        QByteArray text;
        for (const char letter : form) {
            text += letter == '#' ? anyOf(numbers) : letter == '@' ? anyOf({"a", "b", "a/b"}) : QByteArray(1, letter);
        }
        return text;
    }

    static void appendNumber(Body &body, std::uint64_t number)
    {
        for (; number >= 0x80; number >>= 7) {
            body.push_back(static_cast<std::uint8_t>(number | 0x80));
        }
        body.push_back(static_cast<std::uint8_t>(number));
    }

    /// Keys and kinds stay small, so that records meet.
    Body anyRecord(std::uint8_t type)
    {
        static const std::map<std::uint8_t, std::string_view> layouts{
            {1, "hpbnbn"}, {2, "cnnnnnnnnnn"}, {3, "kKk"},  {4, "knnnnnnnnnnnn"}, {5, "knk"},     {6, "kpn"},
            {16, "knkn"},  {17, "nnn"},        {19, "kkk"}, {20, "nnn"},          {21, "knnnnnn"}};
        Body record{type, 0};
        for (const char field : layouts.at(type)) {
            const std::map<char, std::uint64_t> choices{
                {'k', below(3)},    {'K', below(8)},        {'h', below(3) << 2 | 1},       {'b', below(128)},
                {'n', anyNumber()}, {'c', anyNumber() | 1}, {'p', below(4 << 12) & ~0x17CU}};
            appendNumber(record, choices.at(field));
        }
        if (type == 3) {
            record.back() = static_cast<std::uint8_t>('a' + record.at(2));
        }
        record[1] = static_cast<std::uint8_t>(record.size() - 2);
        return record;
    }

    static void requirePossibleFigures(const QByteArray &content)
    {
        const std::string figure = impossibleFigure(OpenedText(content).session);
        QVERIFY2(figure.empty(), figure.c_str() + (" from " + content.toPercentEncoding(" \"{}[]:,")));
    }

    std::mt19937_64 m_random;

private slots:
    void init() { m_random.seed(1); }

    void framesOfAnyNumbersGivePossibleFigures()
    {
        const Body types{2, 3, 3, 3, 4, 4, 4, 1, 1, 1, 4, 5, 6, 16, 17, 19, 20, 21};
        for (int input = 0; input < 150; ++input) {
            QByteArray bytes;
            std::uint64_t sentAt = 0;
            for (std::size_t frame = 0; frame < 40; ++frame) {
                sentAt = below(12) == 0 ? anyNumber() : sentAt + below(100'000);
                Body body{1, static_cast<std::uint8_t>(frame == 0 ? 4 : below(8) == 0 ? below(8) : 0), 0};
                appendNumber(body, sentAt);
                std::ranges::copy(anyRecord(types.at(frame < 7 ? frame : below(types.size()))),
                                  std::back_inserter(body));
                std::ranges::copy(wire::wrap(body), std::back_inserter(bytes));
            }
            QCOMPARE(OpenedText(bytes).refusal, "");
            requirePossibleFigures(bytes);
        }
    }

    void consoleReportsOfAnyNumbersGivePossibleFigures()
    {
        const QByteArrayList numbers{"0", "1", "7", "7", "999999", "4000000000000000000", QByteArray(400, '9')};
        const QByteArrayList forms{"Name,CallCount,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n@,#,7,0,#,#.#\n",
                                   "Performance report: #.# us at # Hz\n@ # 7 0 7 #.00 #.0 #\n",
                                   "[PERF] CPU: #.# MHz\n", "Profiling \"@\" sequence:\n@ # s # s\n@ 1 ns #.# ns\n",
                                   "@\t#\t\t#%\n"};
        for (int input = 0; input < 150; ++input) {
            QByteArray text;
            for (int report = 0; report < 8; ++report) {
                text += filled(anyOf(forms), numbers);
            }
            requirePossibleFigures(text);
        }
    }

    void tracesOfAnyNumbersGivePossibleFigures()
    {
        const QByteArrayList forms{"{'ph':'X','name':'@','tid':'@','ts':#,'dur':#,'args':{'net_us':#,'self_us':#}}",
                                   "{'ph':'X','name':'@','cat':'stage','pid':#,'ts':#,'dur':#}",
                                   "{'ph':'B','name':'@','ts':#},{'ph':'E','ts':#}",
                                   "{'ph':'b','name':'@','ts':#,'args':{'elapsed_us':#}},{'ph':'e','ts':#}",
                                   "{'ph':'C','name':'@','ts':#,'args':{'value':#}}",
                                   "{'ph':'M','name':'cyclesight','args':{'from_us':#,'to_us':#}}"};
        for (int input = 0; input < 150; ++input) {
            const QByteArrayList edges{"3999999999999999", "-3999999999999999", "2e15", "-2147483648", "1e308"};
            const QByteArrayList numbers{"0", "0.001", "5", "90000", anyOf(edges), anyOf(edges)};
            QByteArrayList events;
            for (int event = 0; event < 5; ++event) {
                events << filled(anyOf(forms), numbers);
            }
            requirePossibleFigures('[' + events.join(',').replace('\'', '"') + ']');
        }
    }

    void consoleReportsInAnyMixOfLayoutsEqualTheCallsBehindThem()
    {
        const QStringList layouts{
            "Name;CallCount;TotalCycles;AvgCycles;MinCycles;MaxCycles\r\npid;%1;%2;%3;%4;%5\r\n",
            "{\"performance_report\": {\"counters\": [{\"name\": \"pid\", \"call_count\": %1, \"total_cycles\": %2,\n"
            "\"avg_cycles\": %3, \"min_cycles\": %4, \"max_cycles\": %5},]}}\n"};
        for (int input = 0; input < 30; ++input) {
            std::vector<std::uint64_t> calls;
            std::uint64_t total = 0;
            QString log;
            for (int report = 0; report < 6; ++report) {
                for (std::uint64_t left = below(20) + 1; left > 0; --left) {
                    total += calls.emplace_back(below(std::uint64_t{1} << below(33)));
                }
                const auto [min, max] = std::ranges::minmax(calls);
                log += layouts.at(static_cast<qsizetype>(below(2)))
                           .arg(calls.size())
                           .arg(total)
                           .arg(total / calls.size())
                           .arg(min)
                           .arg(max) +
                       anyOf({"", "\n", "wifi: up, 3 bars\n"});
            }
            const CounterRow row = OpenedText(log.toUtf8()).row("pid");
            QCOMPARE(row.calls, Figure<std::uint64_t>{calls.size()});
            QCOMPARE(row.total, Figure<Cycles>{{{static_cast<double>(total)}}});
            QCOMPARE(row.min.orZero().count, static_cast<double>(std::ranges::min(calls)));
            QCOMPARE(row.max.orZero().count, static_cast<double>(std::ranges::max(calls)));
        }
    }
};

CYCLESIGHT_SUITE(RandomInputTest);

} // namespace cyclesight::test

#include "random_input_test.moc"

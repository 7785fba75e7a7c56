#include "analysis/profile/probe_code.h"
#include "analysis/profile/profiler.h"
#include "store/attachments/attached_symbols.h"
#include "store/write/session_builder.h"
#include "support/profiled_firmware.h"
#include "support/suite.h"
#include "text/profile_text.h"
#include "writers/figures/folded_stacks.h"
#include "writers/session/excerpt.h"

#include <random>

namespace cyclesight::test {

class ProfileTest : public QObject {
    Q_OBJECT

    const ProfiledFirmware m_firmware;

    Session named(RecordScript &script) const
    {
        return openSession(m_firmware.save(script, "run.cys").toStdU16String());
    }

    Session usualSession() const
    {
        RecordScript script;
        m_firmware.runUsualWork(script);
        return named(script);
    }

    /// "name self total", in samples.
    static QStringList describe(const Profile &profile, const std::vector<ProfileRow> &rows,
                                ProfileGrouping grouping = ProfileGrouping::Function)
    {
        QStringList lines;
        for (const ProfileRow &row : rows) {
            const QString name = profileRowName(profile, row, grouping);
            lines.append(QString("%1 %2 %3")
                             .arg(name.contains("ddiv") || name.contains("divdf") ? "divide" : name)
                             .arg(row.self.weight)
                             .arg(row.total.weight));
        }
        return lines;
    }

    static QStringList functionsOf(const Profile &profile)
    {
        return describe(profile, profileRows(profile, ProfileGrouping::Function));
    }

    static std::uint32_t indexOfFunction(const Profile &profile, const std::string &name)
    {
        return std::ranges::find(profile.functions, name, &ProfileFunction::name) - profile.functions.begin();
    }

private slots:
    void countsInlinedAndRecursiveFunctionsOnce()
    {
        const Profile profile = makeProfile(usualSession());
        QCOMPARE(functionsOf(profile), (QStringList{"fir 300 500", "divide 250 250", "scale 200 200", "walk 150 150",
                                                    "tick 100 100", "main 0 900", "control 0 500", "report 0 250"}));
        const ProfileFunction &fir = profile.functions.at(indexOfFunction(profile, "fir"));
        QCOMPARE(sourcePlaceText(profile, fir.file, fir.line), "motor.c:4");
        QVERIFY(!fir.inlined && profile.functions.at(indexOfFunction(profile, "scale")).inlined);
        const QStringList lines = describe(profile, profileRows(profile, ProfileGrouping::Line), ProfileGrouping::Line);
        QVERIFY2(lines.contains("motor.c:3 200 200") && lines.contains("motor.c:8 0 200"), qPrintable(lines.join('|')));
        QCOMPARE(describe(profile, profileRows(profile, ProfileGrouping::File), ProfileGrouping::File).front(),
                 "motor.c 750 1000");

        const std::uint32_t walk = indexOfFunction(profile, "walk");
        QStringList callers = describe(profile, neighboursOf(profile, walk, CallDirection::Callers));
        callers.sort();
        QCOMPARE(callers, (QStringList{"main 0 150", "walk 0 150"}));
        QCOMPARE(describe(profile, neighboursOf(profile, indexOfFunction(profile, "main"), CallDirection::Callees)),
                 (QStringList{"control 0 500", "report 0 250", "walk 0 150"}));
        const QString folded = QString::fromStdString(foldedStacks(profile));
        QVERIFY(folded.contains("main loop;main;control;fir;scale 200\n") && folded.contains("IRQ 5;tick 100\n"));
        QCOMPARE(profileWarnings(profile), QStringList());
    }

    void filters()
    {
        const Session session = usualSession();
        QCOMPARE(functionsOf(makeProfile(session, {.range = TimeRange{Seconds(0.05), Seconds(0.07)}})),
                 (QStringList{"fir 10 20", "scale 10 10", "control 0 20", "main 0 20"}));
        const Profile interrupt = makeProfile(session, {.context = SampleContext{.exception = 21}});
        QCOMPARE(functionsOf(interrupt), QStringList{"tick 100 100"});
        QCOMPARE(interrupt.contexts.size(), 2);
        const Profile step = makeProfile(session, {.counter = session.findCounter("step").value()});
        QCOMPARE(functionsOf(step), (QStringList{"fir 300 500", "scale 200 200", "control 0 500", "main 0 500"}));
        QVERIFY(!step.matchedByTime);
    }

    void findsTheSamplesOfASpanByTime()
    {
        RecordScript script;
        m_firmware.run(script, "main walk", 20);
        script.call("slow", 0, [&] { m_firmware.run(script, "main control", 30); });
        m_firmware.run(script, "main report", 20);
        const Session session = named(script);
        const Profile profile = makeProfile(session, {.counter = session.findCounter("slow").value()});
        QCOMPARE(functionsOf(profile), (QStringList{"control 30 30", "main 0 30"}));
        QVERIFY(profile.matchedByTime);
    }

    void aSampleWaitsForTheNameOfItsTask()
    {
        RecordScript script;
        m_firmware.run(script, "walk", 10, [](record::Sample &sample) { sample.context = record::Key{0}; });
        script.key("worker", CounterKind::Task);
        m_firmware.run(script, "tick", 5, [](record::Sample &sample) { sample.context = record::Key{7}; });
        QCOMPARE(foldedStacks(makeProfile(named(script))), "unnamed task;tick 5\nworker;walk 10\n");
    }

    void weighsMaskedAndScaledSamples()
    {
        RecordScript script;
        m_firmware.run(script, "main walk", 100, [](record::Sample &sample) { sample.periods = 2; });
        m_firmware.run(script, "main control", 10, [](record::Sample &sample) { sample.scale = 3; });
        m_firmware.run(script, "main report", 10, [](record::Sample &sample) {
            sample.masked = true;
            sample.periods = 7;
        });
        script.add(record::Sampling{.lost = 20});
        const Profile profile = makeProfile(named(script));
        QCOMPARE(foldedStacks(profile), "main;control 30\nmain;report;[interrupts masked] 70\nmain;walk 100\n");
        QCOMPARE(profile.all.samples, 120);
        QCOMPARE(profile.samplesLost, 20);
        const FindingText masked = profileFindingText(profile, makeProfileFindings(profile, 0.6).at(0));
        QCOMPARE(masked.title, "Interrupts are masked for 35 % of the time");
        QVERIFY(masked.detail.startsWith("The largest part ends in report."));
    }

    void theMarginHoldsTheTruthIn95Of100Profiles_data()
    {
        QTest::addColumn<double>("truth");
        QTest::addColumn<double>("weight"); // Of the samples inside. They are so much rarer.
        QTest::newRow("half") << 0.5 << 1.0;
        QTest::newRow("rare") << 0.004 << 1.0;
        QTest::newRow("heavy") << 0.3 << 8.0;
    }

    void theMarginHoldsTheTruthIn95Of100Profiles()
    {
        QFETCH(double, truth);
        QFETCH(double, weight);
        std::mt19937 random(1);
        std::binomial_distribution<std::uint64_t> inside(1000, truth / weight / (truth / weight + 1 - truth));
        int held = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const std::uint64_t count = inside(random);
            const auto number = static_cast<double>(count);
            const SampleSum part{count, number * weight, number * weight * weight};
            SampleSum whole{1000 - count, 1000 - number, 1000 - number};
            const SampledShare share = shareOf(part, whole += part);
            held += std::abs(share.share - truth) <= share.margin ? 1 : 0;
        }
        QVERIFY2(held >= 1860 && held <= 1990, qPrintable(QString::number(held)));
    }

    void namesHotFunctionsAndTimeSinks()
    {
        const Profile profile = makeProfile(usualSession());
        QStringList texts;
        for (const ProfileFinding &finding : makeProfileFindings(profile, 0.22)) {
            texts << profileFindingText(profile, finding).title << profileFindingText(profile, finding).detail;
        }
        QCOMPARE(texts.size(), 4);
        QCOMPARE(texts[0], "fir takes 30 %");
        QCOMPARE(texts[2], "Software floating point in double precision takes 25 %");
        QVERIFY(texts[3].contains("whose main caller is report."));
    }

    void aTimeSinkNamesAFunctionWithItsOwnCaller()
    {
        RecordScript script;
        m_firmware.run(script, "main report __aeabi_ddiv", 400);
        m_firmware.run(script, "main walk __aeabi_dmul", 300);
        m_firmware.run(script, "main walk __aeabi_i2d", 300);
        const Profile profile = makeProfile(named(script));
        const QString detail = profileFindingText(profile, makeProfileFindings(profile, 0.22).at(0)).detail;
        QVERIFY2(detail.contains("__aeabi_ddiv, whose main caller is report."), qPrintable(detail));
    }

    void shortensLongNames()
    {
        for (const auto &[name, shown] : {
                 std::pair("dsp::Fir<200>::run(int)", "dsp::Fir<200>::run(int)"),
                 {"unsigned int* std::__partition<int*, Less<std::pair<int, int> > >(int*, int*)",
                  "std::__partition<…>(…)"},
                 {"bool Compare<motor::Phase, motor::Phase>::operator()<int*>(int*) const",
                  "Compare<…>::operator()<…>(…) const"},
                 {"(anonymous namespace)::Stream<unsigned char>::operator<<(char const*)", "Stream<…>::operator<<(…)"},
                 {"Pool<motor::Phase, motor::Phase, 16u>::Reference::operator bool()",
                  "Pool<…>::Reference::operator bool()"},
             }) {
            const ProfileFunction function{ProfileFunction::Kind::Named, name};
            QCOMPARE(functionName(function), QString::fromUtf8(shown));
            QCOMPARE(fullFunctionName(function), name);
        }
    }

    void samplesWithoutStacksHaveNoTotalShare()
    {
        RecordScript script;
        script.add(record::Sampling{SamplingMethod::Histogram});
        m_firmware.run(script, "fir scale", 1, [](record::Sample &sample) {
            sample.stack.form = SampledStack::Form::PcOnly;
            sample.count = 40;
        });
        const Profile profile = makeProfile(named(script));
        QCOMPARE(functionsOf(profile), QStringList{"scale 40 40"});
        QVERIFY(!profile.totalShare(profile.all));
        QVERIFY(profileWarnings(profile).join(' ').contains("too few samples for useful shares: 40."));
    }

    void theProbeIsKnownByItsFiles()
    {
        using Kind = ProfileFunction::Kind;
        const ProbeCode code(nullptr);
        QCOMPARE(code.kindOf("perf_serve_link", "C:\\work\\firmware_probe\\src\\perf_link.c"), Kind::Polling);
        QCOMPARE(code.kindOf("perf_port_mask", "/work/firmware_probe/ports/perf_port_cortex_m.h"), Kind::Probe);
        QCOMPARE(code.kindOf("perf_benchmark", "/work/src/perf_benchmark.c"), Kind::Named);
        QCOMPARE(code.kindOf("perf_benchmark", ""), Kind::Named);
    }

    void symbolsCanComeAfterwards()
    {
        RecordScript script;
        m_firmware.runUsualWork(script);
        const QString file = m_firmware.save(script, "bare.cys", false);
        const QByteArray before = m_firmware.folder().read("bare.cys");
        const Session session = openSession(file.toStdU16String());
        Profiler profiler;
        const Profile bare = profiler.profile(session);
        QCOMPARE(functionsOf(bare).front(), QString::asprintf("0x%08x 300 300", m_firmware.sampleIn("fir").stack.pc));
        QVERIFY(profileWarnings(bare).value(0).contains("--elf"));

        useSymbols(session, SessionSymbols::read(m_firmware.elf().toStdU16String()));
        QCOMPARE(functionsOf(profiler.profile(session)).front(), "fir 300 500");
        QCOMPARE(m_firmware.folder().read("bare.cys"), before);
    }

    void aSessionKeepsNoDataOfTheFirmware()
    {
        QVERIFY(m_firmware.folder().read("motor.elf").contains("a secret"));
        QCOMPARE(keptSymbolsOf(usualSession())->bytes().find("a secret"), std::string::npos);
    }

    void refusesAnotherBuild_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<bool>("sendsCode");
        QTest::addColumn<QString>("reason");
        QTest::newRow("the same") << "-O1" << false << "";
        QTest::newRow("other code") << "-O0" << true << "the board has other code at 0x0000";
        QTest::newRow("only addresses") << "-O0" << false << "in the middle of an instruction";
        QTest::newRow("another chip") << "-O1 -Wl,-Ttext=0x10000000" << true << "no sample lies in its code";
    }

    void refusesAnotherBuild()
    {
        QFETCH(QString, flags);
        QFETCH(bool, sendsCode);
        QFETCH(QString, reason);
        const FirmwareImage image(m_firmware.elf().toStdU16String());
        RecordScript script;
        // One sample at each instruction of the program's own functions and the first of the library.
        std::uint32_t pc = m_firmware.sampleIn("fir").stack.pc;
        for (int count = 0; count < 200; ++count) {
            const std::span<const std::uint8_t> bytes = image.bytesAt(pc, 2);
            const auto code = static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
            script.add(record::Sample{.code = sendsCode ? std::optional(code) : std::nullopt, .stack = {.pc = pc}});
            pc += code >= 0xE800 ? 4 : 2;
        }
        const Session session = sessionOf(script);
        useSymbols(session, SessionSymbols::read(ProfiledFirmware(flags).elf().toStdU16String()));
        const Profile profile = makeProfile(session);
        QCOMPARE(profile.usesSymbols(), reason.isEmpty());
        QVERIFY2(symbolsRefusalText(profile).contains(reason), qPrintable(symbolsRefusalText(profile)));
        QCOMPARE(profile.sumOf(ProfileFunction::Kind::Address).samples == 200, !reason.isEmpty());
    }

    void damagedSymbolsLeaveTheAddresses()
    {
        const Session session = usualSession();
        useSymbols(session, std::make_shared<const SessionSymbols>(
                                "cut.elf", m_firmware.folder().read("motor.elf").left(20).toStdString()));
        const Profile profile = makeProfile(session);
        QCOMPARE(profile.all.samples, 1000);
        QVERIFY(symbolsRefusalText(profile).startsWith("cut.elf"));
    }

    void liveReopenedAndReplayedAgree()
    {
        const std::filesystem::path file = m_firmware.folder().path("live.cys").toStdU16String();
        SessionBuilder builder(file, "board");
        RecordScript script;
        Profiler profiler;
        std::vector<std::pair<Seconds, std::string>> seen;
        for (int second = 0; second < 6; ++second) {
            m_firmware.runUsualWork(script);
            builder.add(script.take());
            const Session live = builder.snapshot();
            if (second == 0) {
                keepSymbols(live, SessionSymbols::read(m_firmware.elf().toStdU16String()));
            }
            seen.emplace_back(live.extent().to, foldedStacks(profiler.profile(live)));
        }
        builder.finish();
        const Session reopened = openSession(file);
        QCOMPARE(functionsOf(makeProfile(reopened)).front(), "fir 1800 3000");
        for (const auto &[moment, folded] : seen) {
            QCOMPARE(foldedStacks(makeProfile(reopened.asOf(moment))), folded);
        }
        QCOMPARE(foldedStacks(profiler.profile(builder.snapshot().asOf(seen[1].first))), seen[1].second);

        const std::filesystem::path excerpt = m_firmware.folder().path("part.cys").toStdU16String();
        saveExcerpt(reopened, {seen[1].first, seen[2].first}, excerpt);
        QCOMPARE(foldedStacks(makeProfile(openSession(excerpt))), seen[0].second);
    }

    void aLargeSessionHasAFairPreview()
    {
        // The work repeats every 64 samples, as the thinning does on average.
        SessionBuilder builder({}, "board");
        RecordScript script;
        for (std::uint32_t index = 0; index < 320'000; ++index) {
            script.wait(10);
            script.add(record::Sample{.at = script.now(), .stack = {.pc = index % 64 < 16 ? 2U : 4U}});
            if (index % 10'000 == 9'999) {
                script.frame();
                builder.add(script.take());
            }
        }
        const Session session = builder.finish();
        Profiler profiler;
        const Profile preview = profiler.preview(session);
        QVERIFY(preview.thinned && preview.all.samples < 6000);
        const SampledShare share = preview.share(profileRows(preview, ProfileGrouping::Function).back().self);
        QVERIFY(std::abs(share.share - 0.25) < share.margin && share.margin < 0.015);
        QCOMPARE(functionsOf(profiler.profile(session)).back(), "0x00000002 80000 80000");
        QVERIFY(!profiler.preview(session).thinned);
    }

    void tellsWhichFunctionsGrew()
    {
        const ProfiledFirmware rebuilt("-O0");
        const auto profileOf = [](const ProfiledFirmware &firmware, int fir, int walk, int report) {
            RecordScript script;
            firmware.run(script, "main control fir", fir);
            firmware.run(script, "main walk", walk);
            firmware.run(script, "main report", report);
            return makeProfile(openSession(firmware.save(script, "side.cys").toStdU16String()));
        };
        const Profile before = profileOf(m_firmware, 300, 400, 300);
        const Profile after = profileOf(rebuilt, 450, 230, 320);
        QStringList rows;
        for (const FunctionChange &change : compareFunctions(std::array{&before}, std::array{&after})) {
            rows.append(functionChangeCells(change).mid(0, 5).join('|'));
        }
        QCOMPARE(rows, (QStringList{"fir|grew|30.0 %|45.0 %|+15.0", "walk|shrank|40.0 %|23.0 %|−17.0",
                                    "report|same|30.0 %|32.0 %|+2.0"}));
    }

    void idleCodeThatGrewFollowsWhatShrank()
    {
        const auto profileOf = [this](int fir) {
            RecordScript script;
            m_firmware.run(script, "main control fir", fir);
            m_firmware.run(script, "main", 1000 - fir, [](record::Sample &sample) { sample.asleep = true; });
            return makeProfile(openSession(m_firmware.save(script, "side.cys").toStdU16String()));
        };
        const Profile before = profileOf(600);
        const Profile after = profileOf(200);
        const std::vector<FunctionChange> changes = compareFunctions(std::array{&before}, std::array{&after});
        QCOMPARE(changes.at(0).function.name, "fir");
        QVERIFY(changes.at(1).idle && changes[1].verdict == FunctionChange::Verdict::Grew);
    }
};

CYCLESIGHT_SUITE(ProfileTest);

} // namespace cyclesight::test

#include "profile_test.moc"

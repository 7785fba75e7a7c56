#include "gui/help/manual_document.h"
#include "gui/help/manual_places.h"
#include "gui/help/manual_view.h"
#include "gui/window/page_tabs.h"
#include "page_steps.h"
#include "support/suite.h"

#include <QDir>
#include <QScrollBar>
#include <QSet>

namespace cyclesight::test {

class HelpTest : public QObject {
    Q_OBJECT

    IsolatedHome m_home;

    QString withWarning() const
    {
        RecordScript script;
        script.call("loop", 1000);
        script.add(record::Fault{.kind = record::FaultKind::StopWithoutStart, .count = 3, .name = "loop"});
        script.report();
        return saveScript(script, m_home.file("warning.cys"));
    }

    static QString topLine(const ManualView &view) { return view.cursorForPosition({30, 16}).block().text(); }

    /// Empty unless it is in view.
    static QString markedRow(const ManualView &view)
    {
        const QTextCursor row = view.extraSelections().value(0).cursor;
        if (row.isNull() || !view.viewport()->rect().intersects(view.cursorRect(row))) {
            return {};
        }
        return view.document()->findBlock(row.selectionStart()).text();
    }

    template <std::size_t... Kind>
    static std::vector<Warning> oneOfEachKind(std::index_sequence<Kind...> /*kinds*/)
    {
        return {Warning{Warning::Evidence(std::in_place_index<Kind>)}...};
    }

private slots:
    void everyKindOfWarningHasACureThatExists()
    {
        std::vector<Warning> warnings =
            oneOfEachKind(std::make_index_sequence<std::variant_size_v<Warning::Evidence>>());
        for (std::size_t kind = 0; kind <= indexOf(record::Note::Kind::EventsLost); ++kind) {
            warnings.push_back({warning::RecordedNote{{static_cast<record::Note::Kind>(kind)}}});
        }
        QSet<QString> places{cureOfProfileWarning(true), cureOfProfileWarning(false), cureOfSizeWarning(),
                             cureOfFailure()};
        for (const Warning &warning : warnings) {
            places.insert(cureOf(warning));
        }
        for (std::size_t kind = 0; kind <= indexOf(Diagnosis::Kind::CannotWrite); ++kind) {
            places.insert(cureOf(Diagnosis{static_cast<Diagnosis::Kind>(kind)}));
        }
        ManualView view;
        for (const QString &place : places) {
            QVERIFY2(view.showPlace(place), qPrintable(place));
        }
        QVERIFY(!view.showPlace("troubleshooting.md#no-such-section") && !view.showPlace("no-such-page.md"));
    }

    void everyLinkAndPictureOfTheManualWorksInTheViewer()
    {
        QVERIFY(isManualPage("README.md"));
        QSet<QString> anchors;
        std::map<QString, QTextDocument> pages;
        for (const QString &page : QDir(":/manual").entryList({"*.md"})) {
            loadManualPage(pages[page], page, lightTheme());
            for (const QTextFormat &format : pages[page].allFormats()) {
                const QString link = format.toCharFormat().anchorHref();
                if (link.contains('#') && !link.contains("://") && !link.startsWith("../")) {
                    anchors.insert(link.startsWith('#') ? page + link : link);
                }
                const QString picture = format.toImageFormat().name();
                QVERIFY2(picture.isEmpty() || !QImage(":/manual/" + picture).isNull(), qPrintable(picture));
            }
        }
        QVERIFY(anchors.size() > 50);
        for (const QString &place : anchors) {
            QVERIFY2(headingWithAnchor(pages[place.section('#', 0, 0)], place.section('#', 1)).isValid(),
                     qPrintable(place));
        }
    }

    void aWarningLeadsToItsRow()
    {
        WindowDriver driver(withWarning());
        driver.click("showCure");
        const auto &manual = driver.find<ManualView>("manual");
        QCOMPARE(manual.page(), "troubleshooting.md");
        QCOMPARE(topLine(manual), "Markers and limits");
        QCOMPARE(markedRow(manual), "Stop without a start");

        driver.click("manualContents");
        driver.click("dismissBanner");
        driver.click("notes");
        driver.click("showCure");
        QCOMPARE(markedRow(manual), "Stop without a start");
    }

    void troubleWithTheLinkLeadsToItsRow()
    {
        WindowDriver driver;
        driver.window().workspace().connectTo({.kind = SourceSpec::Kind::Serial, .name = m_home.file("no-port")});
        driver.click("showCure");
        QCOMPARE(markedRow(driver.find<ManualView>("manual")), "The port … does not exist");
    }

    void aFileThatDoesNotOpenLeadsToItsRow()
    {
        WindowDriver driver;
        driver.window().workspace().openFile(m_home.file("missing.cys"));
        driver.click("showCure");
        QVERIFY(markedRow(driver.find<ManualView>("manual")).startsWith("Cannot read"));
    }

    void theMenuOpensTheManualWhoseLinksAndSearchWork()
    {
        WindowDriver driver;
        driver.useMenu("help", {"Manual"});
        auto &manual = driver.find<ManualView>("manual");
        QCOMPARE(topLine(manual), "The Cyclesight manual");
        QTextCursor link = manual.document()->find("What the figures mean");
        link.setPosition(link.selectionStart() + 2);
        QTest::mouseClick(manual.viewport(), Qt::LeftButton, {}, manual.cursorRect(link).center());
        QCOMPARE(manual.page(), "figures.md");
        QCOMPARE(topLine(manual), "Words");
        driver.click("manualBack");
        QCOMPARE(topLine(manual), "The Cyclesight manual");

        driver.type("manualSearch", "internals");
        QCOMPARE(manual.textCursor().selectedText().toLower(), "internals");
        QVERIFY(manual.viewport()->rect().intersects(manual.cursorRect()));
    }

    void eachPageHasItsOwnHelp()
    {
        WindowDriver driver(withWarning());
        ManualView view;
        QSet<QString> places{manualPlaceOfPage({})};
        const auto &tabs = dynamic_cast<const PageTabs &>(*driver.find("tabs").parentWidget());
        for (const Page *page : tabs.pages()) {
            places.insert(manualPlaceOfPage(page->objectName()));
        }
        QCOMPARE(places.size(), std::ssize(tabs.pages()) + 1);
        for (const QString &place : places) {
            QVERIFY2(view.showPlace(place), qPrintable(place));
        }
        driver.openTab("System");
        driver.press(Qt::Key_F1);
        QCOMPARE(topLine(driver.find<ManualView>("manual")), "System");
    }
};

CYCLESIGHT_SUITE(HelpTest);

} // namespace cyclesight::test

#include "help_test.moc"

#include "gui/widgets/note_list.h"
#include "page_steps.h"
#include "support/suite.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>

#include <map>
#include <random>
#include <set>

namespace cyclesight::test {

struct TreeEntry {
    QString name;
    double value = 0;
    std::size_t parent = TableRows::root;
};

/// Notes which rows are formatted.
class EntryRows : public TableRows {
public:
    explicit EntryRows(std::vector<TreeEntry> entries) : m_entries(std::move(entries))
    {
        for (std::size_t node = 0; node < m_entries.size(); ++node) {
            m_children[m_entries[node].parent].push_back(node);
        }
    }

    static std::vector<TableColumn> columns() { return {{"Name", {}, 130}, {"Value", {}, 80}}; }

    std::vector<std::size_t> children(std::size_t node) const override
    {
        return hasChildren(node) ? m_children.at(node) : std::vector<std::size_t>();
    }
    bool hasChildren(std::size_t node) const override { return m_children.contains(node); }
    std::uint64_t key(std::size_t node) const override { return qHash(m_entries.at(node).name); }
    TableRowInfo info(std::size_t) const override { return {.startsOpen = true}; }
    QString text(std::size_t node, int) const override { return m_entries.at(node).name; }
    double number(std::size_t node, int) const override
    {
        ++sortKeysRead;
        return m_entries.at(node).value;
    }
    TableCell cell(std::size_t node, int column) const override
    {
        formatted.insert(node);
        return {column == 0 ? m_entries.at(node).name : QString::number(m_entries.at(node).value)};
    }

    mutable std::set<std::size_t> formatted;
    mutable std::size_t sortKeysRead = 0;

private:
    std::vector<TreeEntry> m_entries;
    std::map<std::size_t, std::vector<std::size_t>> m_children;
};

/// What `rowsOf` must give, by falling value.
QStringList naiveRows(const std::vector<TreeEntry> &entries, std::size_t parent, const QString &filter)
{
    std::multimap<double, std::size_t, std::greater<>> sorted;
    for (std::size_t node = 0; node < entries.size(); ++node) {
        if (entries[node].parent == parent) {
            sorted.emplace(entries[node].value, node);
        }
    }
    QStringList rows;
    for (const auto &[value, node] : sorted) {
        const QStringList below = naiveRows(entries, node, filter);
        if (entries[node].name.contains(filter) || !below.isEmpty()) {
            rows.append(entries[node].name);
        }
        for (const QString &row : below) {
            rows.append('.' + row);
        }
    }
    return rows;
}

/// What all tables share.
class TableViewTest : public QObject {
    Q_OBJECT

private slots:
    void aLongTitleOfANoteGetsASecondLine()
    {
        NoteList list("notes", "Notes");
        list.resize(280, 200);
        list.show();
        list.setNotes({{.title = "Ran long", .aside = "14:32:05.125"},
                       {.title = "Priority inversion, over budget", .aside = "14:32:05.125"},
                       {.title = QString(200, 'x')}});
        QVERIFY(list.sizeHintForRow(1) > list.sizeHintForRow(0) + 10);
        QCOMPARE(list.sizeHintForRow(2), list.sizeHintForRow(0));
    }

    void randomUpdatesGiveTheNaiveRowsAndKeepTheSelection()
    {
        TableView table("table", "Table", EntryRows::columns());
        const QAbstractItemModelTester tester(table.model());
        table.sortByColumn(1, Qt::DescendingOrder);
        table.show();
        std::mt19937 random(7);
        for (int round = 0; round < 60; ++round) {
            std::vector<TreeEntry> entries;
            const auto addSome = [&](std::size_t parent, const QString &prefix) {
                for (int index = 0; index < 3; ++index) {
                    if (random() % 4 != 0) {
                        entries.push_back({prefix + QString::number(index), static_cast<double>(random() % 5), parent});
                    }
                }
            };
            addSome(TableRows::root, "n");
            for (std::size_t node = 0; node < entries.size() && entries[node].name.size() < 4; ++node) {
                addSome(node, QString(entries[node].name));
            }
            const QString selected = table.selectedRow().data().toString();
            const QString filter = round % 7 == 3 ? "12" : "";
            table.tableModel().setFilter({});
            table.tableModel().setRows(std::make_shared<EntryRows>(entries));
            table.tableModel().setFilter(filter);
            const QStringList expected = naiveRows(entries, TableRows::root, filter);
            QCOMPARE(rowsOf(table), expected);
            const bool stays = QStringList(expected).replaceInStrings(".", "").contains(selected);
            QCOMPARE(table.selectedRow().data().toString(), stays ? selected : QString());
            if (const QModelIndexList rows = table.rowsInView(); !rows.isEmpty()) {
                table.setCurrentIndex(rows.at(static_cast<qsizetype>(random() % rows.size())));
            }
        }
    }

    void anUpdateFormatsOnlyTheRowsInView()
    {
        constexpr std::size_t count = 10'000;
        TableView table("table", "Table", EntryRows::columns());
        table.sortByColumn(1, Qt::DescendingOrder);
        table.resize(400, 300);
        table.show();
        std::mt19937 random(7);
        for (int round = 0; round < 3; ++round) {
            std::vector<TreeEntry> entries;
            for (std::size_t index = 0; index < count; ++index) {
                entries.push_back({QString::number(index), static_cast<double>(random())});
            }
            const auto rows = std::make_shared<EntryRows>(entries);
            const QSignalSpy layouts(table.model(), &QAbstractItemModel::layoutChanged);
            table.tableModel().setRows(rows);
            table.grab();
            QVERIFY(!rows->formatted.empty());
            QVERIFY2(std::ssize(rows->formatted) <= table.rowsInView().size(),
                     qPrintable(QString::number(rows->formatted.size())));
            QCOMPARE(rows->sortKeysRead, count);
            QCOMPARE(layouts.size(), 1);
        }
    }

    void theKeysActivateClearAndCopy()
    {
        TableView table("table", "Table", EntryRows::columns());
        table.tableModel().setRows(std::make_shared<EntryRows>(std::vector<TreeEntry>{{"plain", -1}, {" =A1\tB", 2}}));
        table.show();
        const QSignalSpy activations(&table, &TableView::rowActivated);
        clickRow(table, "plain");
        QTest::keySequence(&table, QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), "plain\t-1\n");
        QTest::keyClick(&table, Qt::Key_Return);
        QCOMPARE(activations.value(0).value(0).toULongLong(), qHash(QString("plain")));

        QTest::keyClick(&table, Qt::Key_Down);
        QTest::keySequence(&table, QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), "'=A1 B\t2\n");
        QTest::keyClick(&table, Qt::Key_Escape);
        QVERIFY(!table.selectedRow().isValid());
    }

    void aNarrowTableHidesItsLeastUsefulColumns()
    {
        TableView table("table", "Table",
                        {{"Name", {}, 130}, {.heading = "Rarely", .width = 100, .rank = 1}, {"Often", {}, 100}});
        table.resize(280, 100);
        table.show();
        QVERIFY(table.isColumnHidden(1) && !table.isColumnHidden(2));
        table.resize(400, 100);
        QVERIFY(!table.isColumnHidden(1));
        QCOMPARE(table.header()->length(), table.viewport()->width());
    }
};

CYCLESIGHT_SUITE(TableViewTest);

} // namespace cyclesight::test

#include "table_view_test.moc"

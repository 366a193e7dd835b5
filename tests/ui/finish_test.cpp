// Themes, keys, the tab order, and the names and tooltips of all controls.
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/support/theme.h"

#include <QAccessible>
#include <QTreeWidget>

namespace evofilter::test {
namespace {

/// Not the parts of another control.
bool isControl(const QWidget& widget) {
    const QWidget* parent = widget.parentWidget();
    if (widget.objectName().startsWith("qt_") || parent->inherits("QComboBox") ||
        parent->inherits("QTabBar") || parent->inherits("QAbstractItemView"))
        return false;
    return std::ranges::any_of(
        std::array{"QAbstractButton", "QLineEdit", "QComboBox", "QAbstractSpinBox", "QSlider"},
        [&](const char* type) { return widget.inherits(type); });
}

int countOf(const QImage& picture, const std::function<bool(QColor)>& wanted) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            count += wanted(picture.pixelColor(x, y)) ? 1 : 0;
    return count;
}

} // namespace

class FinishTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasANameAndATooltip() {
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        QStringList lacking;
        for (QWidget* widget : app.window().findChildren<QWidget*>()) {
            if (!isControl(*widget))
                continue;
            const QString name =
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
            if (name.isEmpty() || widget->toolTip().isEmpty())
                lacking.append(QStringLiteral("%1 '%2' in %3")
                                   .arg(widget->metaObject()->className(), widget->objectName(),
                                        widget->parent()->metaObject()->className()));
        }
        QVERIFY2(lacking.isEmpty(), qPrintable(lacking.join("; ")));
    }

    void keysAreListedAndNoneIsTakenTwice() {
        ProjectFixture app;
        app.press("F1");
        const auto& list = app.find<QTreeWidget>("shortcutList");
        const auto keyOf = [&](const QString& name) {
            const auto found = list.findItems(name, Qt::MatchRecursive);
            return found.isEmpty() ? QString() : found.front()->text(1);
        };
        QCOMPARE(keyOf("Save project"), "Ctrl+S");
        QCOMPARE(keyOf("Export: Filter file"), "Ctrl+E");
        QCOMPARE(keyOf("Remove this pair"), "Del");

        QSet<QKeySequence> taken;
        for (const QAction* action : app.window().findChildren<QAction*>()) {
            if (action->shortcutContext() != Qt::WindowShortcut)
                continue;
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!taken.contains(key), qPrintable(key.toString()));
                taken.insert(key);
            }
        }
    }

    void tabGoesFromTheToolBarDownTheForm() {
        ProjectFixture app;
        app.loadPair();
        app.button("openSource").setFocus();
        const QStringList wanted{"openTarget", "train",       "editPairs", "size",
                                 "loss",       "generations", "Advanced"};
        QStringList met;
        for (int presses = 0; presses < 40 && !met.contains(wanted.back()); ++presses) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            if (const QString name = QApplication::focusWidget()->objectName();
                wanted.contains(name))
                met.append(name);
        }
        QCOMPARE(met, wanted);
    }

    void switchingTheThemeLeavesNothingOfTheOldOne() {
        ui::applyTheme(ui::Theme::Dark);
        const QColor darkCard = ui::colours::card;
        const QColor darkAccent = ui::colours::accent;
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        ui::BenchmarkDialog& benchmark = app.openBenchmark();
        benchmark.close();
        const QIcon icon = app.button("stop").icon();
        app.press("Ctrl+Shift+T");
        QVERIFY(!ui::themeIsDark());
        const auto old = [&](QColor colour) { return colour == darkCard || colour == darkAccent; };
        QTRY_COMPARE(countOf(app.window().grab().toImage(), old), 0);
        QCOMPARE(countOf(benchmark.grab().toImage(), old), 0);

        const QImage sharp = icon.pixmap(ui::buttonIconSize, 3.0).toImage();
        QCOMPARE(sharp.size(), ui::buttonIconSize * 3);
        QCOMPARE(sharp.pixelColor(sharp.rect().center()), ui::colours::text);
        QVERIFY(!app.window().windowIcon().isNull());
    }

    void cleanupTestCase() { ui::applyTheme(); }
};

EVOFILTER_TEST(FinishTest)

} // namespace evofilter::test

#include "finish_test.moc"

// The form that is generated from the setting table.
#include "core/base/names.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/settings/settings_form.h"
#include "ui/support/text.h"

namespace evofilter::test {

class SettingsFormTest : public QObject {
    Q_OBJECT

private slots:
    void everySettingHasAnEditorWithItsHelp() {
        WindowFixture app;
        for (const Setting& setting : settingTable()) {
            const auto& editor = app.find<QWidget>(ui::toQt(setting.name));
            VERIFY_CONTAINS(editor.toolTip(), ui::toQt(setting.help).toHtmlEscaped());
            QCOMPARE(editor.isVisible(), QStringList({"model", "size", "colour", "loss", "start",
                                                      "population", "generations"})
                                             .contains(ui::toQt(setting.name)));
        }
        for (const std::string_view group : names(SettingGroup{}))
            app.click(ui::toQt(group));
        QVERIFY(!app.find<QWidget>("texture-window").isVisible());
        app.set("channels", "texture,spectral");
        for (const ModelKind model : {ModelKind::Programs, ModelKind::Masks}) {
            app.set("model", ui::toQt(nameOf(model)));
            for (const Setting& setting : settingTable())
                QCOMPARE(app.find<QWidget>(ui::toQt(setting.name)).isVisible(),
                         setting.appliesTo(model));
        }
    }

    void onlyTheStartDiffersFromTheDefaults() {
        WindowFixture app;
        QVERIFY(app.find<ui::SettingsForm>().read() == Settings{.start = Start::Mixed});
    }

    void editsReachTheRun() {
        WindowFixture app;
        app.loadPair();
        app.set("size", "3x7");
        app.set("selection", "rank");
        app.set("mutation-rate", " 0.125");
        app.set("generations", "4");
        app.trainAtFullSpeed();
        QVERIFY((app.shownMask().size == MaskSize{3, 7}));
        QCOMPARE(app.run()->settings.ga.selection, Selection::Rank);
        QCOMPARE(app.run()->settings.ga.mutationRate, 0.125);
        VERIFY_CONTAINS(app.message(), "limit of 4 generations");
    }

    void badValueIsNamedAndNoRunStarts_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("value");
        QTest::newRow("too large") << "population" << "100000";
        QTest::newRow("even") << "size" << "4";
        QTest::newRow("decimal comma") << "mutation-rate" << "0,5";
        QTest::newRow("clashes with another") << "elites" << "300";
    }
    void badValueIsNamedAndNoRunStarts() {
        QFETCH(const QString, setting);
        QFETCH(const QString, value);
        WindowFixture app;
        app.loadPair();
        app.set(setting, value);
        VERIFY_CONTAINS(app.find<ui::SettingsForm>().problem(), value);
        app.trainAtFullSpeed();
        VERIFY_CONTAINS(app.message(), setting);
        QVERIFY(app.showsProblem());
        QVERIFY(app.run() == nullptr);
    }
};

EVOFILTER_TEST(SettingsFormTest)

} // namespace evofilter::test

#include "settings_form_test.moc"

// The table of settings: parsing, printing and validation.
#include "core/base/text.h"
#include "core/settings/setting_table.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

Settings with(std::string_view name, std::string_view text) {
    Settings settings;
    entryNamed(settingTable(), name, "setting").set(settings, text);
    return settings;
}

} // namespace

class SettingTableTest : public QObject {
    Q_OBJECT

private slots:
    void eachNameSetsItsOwnField() {
        const std::map<std::string, std::string> typed{{"size", "3x13"},
                                                       {"border", "wrap"},
                                                       {"range", "native"},
                                                       {"search", "classic"},
                                                       {"start", "mixed"},
                                                       {"population", "33"},
                                                       {"selection", "rank"},
                                                       {"tournament", "3"},
                                                       {"crossover", "one-point"},
                                                       {"crossover-rate", "0.7"},
                                                       {"mutation-rate", "0.1"},
                                                       {"elites", "4"},
                                                       {"seed", "2147483647"},
                                                       {"generations", "77"},
                                                       {"seconds", "2.5"},
                                                       {"patience", "0"},
                                                       {"engine", "cpu"},
                                                       {"method", "sbm"},
                                                       {"gpu", "2"},
                                                       {"threads", "5"}};
        const Settings expected{.size = {3, 13},
                                .border = Border::Wrap,
                                .range = FloatRange::Native,
                                .search = SearchKind::Classic,
                                .start = Start::Mixed,
                                .ga = {.population = 33,
                                       .selection = Selection::Rank,
                                       .tournamentSize = 3,
                                       .crossover = Crossover::OnePoint,
                                       .crossoverRate = 0.7,
                                       .mutationRate = 0.1,
                                       .elites = 4},
                                .seed = 2147483647,
                                .generations = 77,
                                .seconds = 2.5,
                                .patience = 0,
                                .engine = {EngineChoice::Cpu, Method::SubImages, 2, 5}};
        Settings settings;
        for (const auto& [name, text] : typed)
            entryNamed(settingTable(), name, "setting").set(settings, text);
        QVERIFY(settings == expected);
        QVERIFY(std::ranges::includes(settingValues(settings), typed));
    }

    void takesEveryValueThatItOffers() {
        for (const Setting& setting : settingTable()) {
            QVERIFY(!setting.label.empty() && setting.help.ends_with('.'));
            QVERIFY(with(setting.name, setting.get({})) == Settings{});
            auto values = setting.choices;
            if (setting.kind == SettingKind::Flag)
                values = {"off", "on"};
            if (values.empty())
                values = {fmt::format("{}", setting.minimum), fmt::format("{}", setting.maximum)};
            for (const std::string& value : values)
                QCOMPARE(setting.get(with(setting.name, value)), value);
        }
    }

    void forgivesCaseAndSpaces() {
        QVERIFY(with("size", " 7 X 7 ").size == (MaskSize{7, 7}));
        QCOMPARE(with("engine", "CUDA").engine.choice, EngineChoice::Cuda);
    }

    void refusesAValue_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("allowed");
        const auto rows = [](const char* name, const QStringList& values, const char* allowed) {
            for (const QString& value : values)
                QTest::addRow("%s=%s", name, qPrintable(value)) << name << value << allowed;
        };
        rows("size", {"4", "0", "-3", "65", "3x", "x3", "3x4", "3x3x3", "5.0", ""},
             "odd number from 1 to 63");
        rows("population", {"1", "65537", "1e3", "many", "99999999999"}, "from 2 to 65536");
        rows("mutation-rate", {"1.5", "-0.1", "nan", "0,5"}, "from 0 to 1");
        rows("engine", {"gpu"}, "auto, cpu or cuda");
    }

    void refusesAValue() {
        QFETCH(QString, name);
        QFETCH(QString, value);
        QFETCH(QString, allowed);
        const QString message =
            errorOf<UsageError>([&] { with(name.toStdString(), value.toStdString()); });
        VERIFY_CONTAINS(message, "'" + name + "'");
        VERIFY_CONTAINS(message, "not '" + value + "'");
        VERIFY_CONTAINS(message, allowed);
    }

    void validatesSettingsThatWereNotTyped() {
        QVERIFY_THROWS_NO_EXCEPTION(validate({}));
        VERIFY_CONTAINS(errorOf<UsageError>([] { validate({.size = {5, 4}}); }), "'5x4'");
        VERIFY_CONTAINS(
            errorOf<UsageError>([] { validate({.ga = {.population = 8, .elites = 8}}); }),
            "'elites' (8) must be less than 'population' (8)");
    }
};

EVOFILTER_TEST(SettingTableTest)

} // namespace evofilter::test

#include "setting_table_test.moc"

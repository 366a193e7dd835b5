// The filter file: exact round trips, and a clear refusal of each malformed field.
#include "core/base/files.h"
#include "core/filter/filter_file.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <random>

namespace evofilter::test {
namespace {

constexpr const char* version1 = R"({
  "format": "evofilter",
  "version": 1,
  "masks": [
    {
      "weights": [
        [0.1, -2.0, 3.0]
      ],
      "bias": 7.5
    }
  ],
  "colour": "shared",
  "linear_light": false,
  "border": "wrap",
  "source": {
    "depth": "float32",
    "scale": 1.0,
    "clip": null
  },
  "target": {
    "depth": "uint16",
    "scale": 65535.0,
    "clip": [0.0, 4095.0]
  },
  "settings": {
    "size": "3x1"
  },
  "scores": {
    "mae": 0.0,
    "rmse": 0.0,
    "psnr": null
  }
}
)";

FilterFile sample() {
    return {.filter = {.masks = {{.size = {3, 1}, .weights = {0.1, -2, 3}, .bias = 7.5}},
                       .border = Border::Wrap,
                       .target = {.depth = Depth::UInt16, .scale = 65535, .low = 0, .high = 4095}},
            .settings = {{"size", "3x1"}},
            .scores = Scores{.psnr = std::numeric_limits<double>::infinity()}};
}

QString errorFor(const std::string& text) {
    return errorOf([&] { parseFilterFile(text, "f.json"); });
}

} // namespace

class FilterFileTest : public QObject {
    Q_OBJECT

private slots:
    void writesAndReadsVersion1() {
        QCOMPARE(formatFilterFile(sample()), version1);
        QVERIFY(parseFilterFile(version1, "") == sample());
    }

    void readsWhatAWindowsEditorSaves() {
        const std::string text =
            "\xEF\xBB\xBF" + QString(version1).replace("\n", "\r\n").toStdString();
        QVERIFY(parseFilterFile(text, "") == sample());
    }

    void roundTripsExactly() {
        const ScratchFolder folder;
        std::mt19937 random(1);
        const auto number = [&] {
            return std::ldexp(std::normal_distribution()(random),
                              static_cast<int>(random() % 120) - 60);
        };
        for (const MaskSize size : {MaskSize{1, 1}, {3, 13}, {63, 63}}) {
            Mask mask{.size = size, .weights = std::vector<double>(size.taps()), .bias = number()};
            std::ranges::generate(mask.weights, number);
            const FilterFile file{
                .filter = {.masks = {mask}, .source = nominalRange(Depth::UInt8)}};
            saveFilterFile(folder / "f.json", file);
            QVERIFY(loadFilterFile(folder / "f.json") == file);
        }
    }

    void refusesAField_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << from << to << message;
        };
        const char* weights = "[0.1, -2.0, 3.0]";
        row("evofilter", "other", "not a filter file");
        row(": 1,", ": 2,", "from a newer evofilter (file version 2");
        row(": 1,", ": 0.5,", "'version' must be a whole number");
        row(weights, "",
            "'masks[0].weights' must be an odd number of rows, up to 63, not a list of 0");
        row(weights, "[1, 2]", "'masks[0].weights[0]' must be an odd number of weights");
        row(weights, "[1], [1, 2], [1]", "'masks[0].weights[1]' must be a list of 1");
        row(weights, "1, 2, 3", "'masks[0].weights[0]' must be a list, not 1");
        row("-2.0", "\"2\"", "'masks[0].weights[0][1]' must be a number");
        row("-2.0", "1e39", "range of a 32-bit float");
        row("-2.0", "1e999", "too large");
        row("-2.0", "oops", "not valid JSON (line 7, column 15)");
        row("bias", "bais", "'masks[0].bias' is missing");
        row("7.5", "0}, {\"weights\": [[1]], \"bias\": 0", "'masks' must be a list of one mask");
        row("wrap", "mirror", "'border' must be reflect-101, reflect, replicate, wrap or zero");
        row("uint16", "int3", "'target.depth' must be uint8, uint16 or float32");
        row("65535.0", "0", "'target.scale' must be greater than 0");
        row("[0.0, 4095.0]", "null", "'target.clip' must be a list");
        row("[0.0, 4095.0]", "[0]", "a low and a high limit");
        row("[0.0, 4095.0]", "[-1, 9]", "'target.clip[0]' must be at least 0");
        row("4095.0", "70000", "'target.clip[1]' must be at most 65535");
        row("4095.0", "0", "above the low limit");
        row("\"3x1\"", "3", "'settings.size' must be a string");
        row("\"mae\": 0.0", "\"mae\": []", "'scores.mae' must be a number");
    }

    void refusesAField() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        const QString error = errorFor(QString(version1).replace(from, to).toStdString());
        VERIFY_CONTAINS(error, "'f.json'");
        VERIFY_CONTAINS(error, message);
    }

    void refusesOtherText() {
        const std::string whole = version1;
        for (std::size_t size = 0; size + 1 < whole.size(); ++size)
            VERIFY_CONTAINS(errorFor(whole.substr(0, size)), "cut short");
        VERIFY_CONTAINS(errorFor("[1, 2]"), "not a filter file");
        VERIFY_CONTAINS(errorFor("\x89PNG"), "not valid JSON (line 1, column 1)");
        VERIFY_CONTAINS(errorFor(std::string(100'000, '[')), "nested too deeply");
    }

    void doesNotSaveWhatItCouldNotRead() {
        const ScratchFolder folder;
        FilterFile file = sample();
        saveFilterFile(folder / "f.json", file);
        file.filter.masks[0].bias = std::nan("");
        VERIFY_CONTAINS(errorOf([&] { saveFilterFile(folder / "f.json", file); }), "bias");
        QCOMPARE(readFile(folder / "f.json"), version1);
    }
};

EVOFILTER_TEST(FilterFileTest)

} // namespace evofilter::test

#include "filter_file_test.moc"

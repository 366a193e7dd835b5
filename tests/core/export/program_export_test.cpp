// Runs the exports of programs in their real tools, on every terminal and operator.
#include "core/base/names.h"
#include "core/channels/recipe.h"
#include "core/export/export_as.h"
#include "core/program/formula.h"
#include "tests/core/export/tools.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

/// Each has a weight and an offset of its own, so that no two can be mistaken for each other.
std::string everyTerminal() {
    std::string formula = "0.1 + 0.05 * p[-3,2]";
    for (int index = 0; index < std::ssize(imageInputs); ++index)
        formula += fmt::format(" + {} * {}[{},{}]", 0.02 + 0.001 * index, inputTable[index].name,
                               index % 3 - 1, index / 3 % 3 - 1);
    return formula;
}

/// One branch of 60 operators, with the long side now on the left and now on the right.
std::string longChain(bool withTies) {
    std::string formula = "p";
    for (int step = 0; step < 30; ++step)
        formula = fmt::format("0.1 * p[{},{}] + ({}) {}", step % 5 - 2, step % 3 - 1, formula,
                              withTies ? "/ 1.12" : "* 0.89");
    return formula;
}

std::string formulaNamed(const QString& name) {
    if (name == "chain" || name == "quotients")
        return longChain(name == "quotients");
    if (name == "sum") {
        std::string formula = "0.5";
        for (int term = 0; term < 126; ++term)
            formula += fmt::format(" {} p[{},{}]", "+-"[term % 2], term % 5 - 2, term / 26 - 2);
        return formula;
    }
    if (name == "terminals")
        return everyTerminal();
    if (name == "edges")
        return "0.3 * p[-3,3] + 0.2 * red[3,-3] + 0.2 * median3[1,1] + 0.1 * linear[-1,-1] + dx3 / "
               "4";
    if (name == "ties")
        return "select(p * (1 - p), 0.3, 0) + 0.02 * (p > mean3) + 0.03 * (mean5 > p) + "
               "0.05 * (p > 0.2) + 0.07 * (p - min3 > max3 - p) + select(dev3, 0.11, 0) + "
               "0.13 * (abs(p - median3) > 0.2) + select(dx5, 0.04, 0) + 0.09 * (p > linear) + "
               "0.06 * (dev3 > dev3[1,0]) + 0.025 * (p / p[1,0] > 1)";
    if (name == "operators")
        return "0.1 / (p + 0.2) + p / (p - p) + 0.001 / (p - p[1,0]) - (p - (min3 - -0.1)) * "
               "min(0.4, p[0,1]) + sqrt(dx3 - 0.04) * max(p, 0.3, dy3) + select(p - 0.5, 0.1, 0 / "
               "0)";
    if (name == "limits")
        return "0.5 + (1e18 * 1e18 * (p + 1) - 1e18 / 0.00001) + p * 1e18 * 1e18 * -1e-19";
    return name == "smooth" ? "p * (2 - mean3) - min(abs(dx3), 0.1)" : "0.25 * 2";
}

/// A photograph with specks, a ramp, and flat areas of black, white, a fifth of white and a colour.
/// It is higher than a band of the Python script.
Image awkwardImage(const ValueRange& range, int channels) {
    Image image = photoImage({44, 36}, Depth::Float32, channels);
    cv::RNG generator(1);
    for (int channel = 0; channel < channels; ++channel) {
        cv::Mat1f plane = image.planes[channel];
        for (int speck = 0; speck < 200; ++speck)
            plane(generator.uniform(0, 36), generator.uniform(0, 44)) = 0.2F * (speck % 6);
        for (int patch = 0; const double level : {0.0, 1.0, 0.2, 0.37 + 0.1 * channel})
            plane({3 + 9 * patch++, 4, 9, 8}) = static_cast<float>(level);
        for (int x = 0; x < 40; ++x)
            plane({x, 20, 1, 6}) = static_cast<float>(5 * x) / 255;
        plane.convertTo(image.planes[channel], matType(range.depth), range.scale);
    }
    return image;
}

/// The variant is a border rule, a colour model, a depth or the like.
Filter filterFor(const QString& program, const std::string& variant) {
    const Depth depth = fromName<Depth>(variant).value_or(
        variant == "grey" || variant == "to-float" ? Depth::UInt8 : Depth::UInt16);
    Filter filter = programFilter(formulaNamed(program), depth,
                                  fromName<Border>(variant).value_or(Border::Reflect101));
    filter.colour = fromName<ColourModel>(variant).value_or(
        variant == "to-grey" ? ColourModel::Mixing : ColourModel::Shared);
    if (filter.colour != ColourModel::Shared)
        for (int seed = 2; seed <= (variant == "mixing" ? 9 : 3); ++seed)
            filter.masks.push_back(randomMask({5, 3}, seed + 2, 0.05 * seed - 0.1, 100 * seed));
    if (variant == "12-bit")
        filter.source = filter.target = {Depth::UInt16, 4095, 0, 3000};
    if (variant == "large")
        filter.masks = {randomMask({13, 11}, 1)};
    if (variant == "fits")
        filter.trainedOn.rows = RowOrder::BottomUp;
    if (variant == "to-float")
        filter.target = {.scale = 2};
    return filter;
}

} // namespace

class ProgramExportTest : public QObject {
    Q_OBJECT

private slots:
    void reproducesApply_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("variant");
        const std::map<QString, QString> variants{
            {"terminals", "reflect-101 mixing to-grey float32"},
            {"edges", "reflect replicate wrap zero per-channel large fits"},
            {"ties", "uint8 uint16 float32 grey 12-bit to-grey to-float"},
            {"operators", "uint8 uint16"},
            {"limits", "uint8"},
            {"chain", "uint16"},
            {"quotients", "uint16"},
            {"sum", "uint8"},
            {"smooth", "uint16"},
            {"constant", "uint8"}};
        for (const QString format : {"c", "python", "glsl", "ffmpeg"})
            for (const auto& [program, all] : variants)
                for (const QString& variant : all.split(' '))
                    if (format != "ffmpeg" || !variant.contains("float"))
                        QTest::newRow(qPrintable(format + ", " + program + ", " + variant))
                            << format << program << variant;
    }

    void reproducesApply() {
        QFETCH(const QString, format);
        QFETCH(const QString, program);
        QFETCH(const QString, variant);
        const Filter filter = filterFor(program, variant.toStdString());
        verifyReproduces(codeTool(format.toStdString()), filter,
                         awkwardImage(filter.source, variant == "grey" ? 1 : 3), 1);
    }

    void codeComputesOnlyTheTerminalsThatAreUsedAndEachOnce() {
        const Filter filter = programFilter("select(p * (1 - p), p, median5 - median5 * p[-1,2])");
        for (const char* format : {"c", "glsl", "python"}) {
            const QString code = exportFormat(format).format({filter}).bytes.c_str();
            VERIFY_CONTAINS(code, formatFormula(filter.program).c_str());
            for (const char* terminal : {" p = ", " median5 = ", " p_l1_d2 = "})
                QCOMPARE(code.count(terminal), 1);
            for (const char* unused : {"linear", "luma", "mean", "divided", "root"})
                QVERIFY2(!code.contains(unused), unused);
        }
    }

    void formatsForMasksRefuseAProgram() {
        const QStringList able{"json", "python", "c", "glsl", "ffmpeg"};
        for (const ExportFormat& format : exportFormats())
            VERIFY_CONTAINS(errorOf([&] { exportAs(format, {programFilter("linear")}); }),
                            able.contains(format.name.data()) ? "nothing was thrown"
                                                              : "json, python, c, glsl or ffmpeg");
    }

    void onlyTheFilterFileTakesDerivedChannels() {
        for (Filter filter : {programFilter("c1"), Filter{.masks = {{.weights = {1}}}}}) {
            filter.channels = SharedRecipe(Recipe{.bands = 1, .channels = {0}});
            for (const ExportFormat& format : exportFormats().subspan(1))
                VERIFY_CONTAINS(errorOf([&] { exportAs(format, {filter}); }),
                                "derive the channels");
        }
    }

    void ffmpegRefusesWhatGeqCannotExpress() {
        const auto refusal = [](const Filter& filter) {
            return errorOf([&] { exportFormat("ffmpeg").format({filter}); });
        };
        VERIFY_CONTAINS(refusal(programFilter("p", Depth::Float32)), "float images");
        Filter deeper = programFilter("p");
        deeper.target = nominalRange(Depth::UInt16);
        VERIFY_CONTAINS(refusal(deeper), "one depth");
        Program branch = programFilter("p").program;
        branch.insert(branch.end(), 20, {Op::Sqrt});
        Filter branching = programFilter("p");
        for (int count = 0; count < 4; ++count)
            branching.program = combine(Op::Add, branch, branching.program);
        VERIFY_CONTAINS(refusal(branching), "deep branches");
    }
};

EVOFILTER_TEST(ProgramExportTest)

} // namespace evofilter::test

#include "program_export_test.moc"

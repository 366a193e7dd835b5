// Properties of our own formats, on seeded random cases: round trips, and damaged bytes.
#include "core/export/export_as.h"
#include "core/filter/bare_mask.h"
#include "core/filter/integer_mask.h"
#include "core/program/formula.h"
#include "tests/core/project/released_versions.h"
#include "tests/support/parser_rules.h"
#include "tests/support/suites.h"

#include <QTest>

#include <opencv2/core.hpp>
#include <rapidcheck.h>

namespace evofilter::test {
namespace {

/// From 0 up to, but without, `count`.
int below(int count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

template <typename Enum>
Enum anyOf() {
    return static_cast<Enum>(below(names(Enum{}).size()));
}

double anyNumber() {
    return (below(2'000'001) - 1'000'000) / 7.0 * std::pow(10.0, below(12) - 10);
}

ValueRange anyDepth() {
    ValueRange range = nominalRange(anyOf<Depth>());
    if (below(3) == 0)
        range.scale = 1 + below(255);
    if (below(3) == 0)
        range = {range.depth, range.scale, 1.0 * below(100), 100.0 + below(156)};
    return range;
}

Filter anyFilter() {
    Filter filter{.border = anyOf<Border>(),
                  .source = anyDepth(),
                  .target = anyDepth(),
                  .colour = below(2) == 0 ? ColourModel::Shared : anyOf<ColourModel>(),
                  .linearLight = below(4) == 0};
    if (below(4) == 0)
        filter.source = filter.target = anyRange;
    if (filter.colour != ColourModel::Luma && !filter.linearLight &&
        filter.source.depth != Depth::Float32 && below(2) == 0) {
        filter.divisor = 2 + below(1000);
        if (filter.target.depth != Depth::Float32) {
            filter.target.scale = filter.source.scale;
            filter.rounding = anyOf<Rounding>();
        }
    }
    const auto number = [&](double gain) {
        return filter.divisor > 0 ? realBias(below(2001) - 1000, filter.divisor, gain)
                                  : anyNumber();
    };
    filter.masks.resize(filter.colour <= ColourModel::Luma ? 1 : 3);
    if (filter.colour == ColourModel::Mixing && below(2) == 0)
        filter.masks.resize(9);
    const MaskSize size{1 + 2 * below(3), 1 + 2 * below(3)};
    for (Mask& mask : filter.masks) {
        mask = {size, std::vector<double>(size.taps()),
                number(filter.target.scale / filter.source.scale)};
        std::ranges::generate(mask.weights, [&] { return number(1); });
    }
    return filter;
}

/// Its first terminal is an input, and none is `linear` unless `withMasks`.
Program anyTree(int depth, bool withMasks, bool first = true) {
    const Op op = depth == 0 ? static_cast<Op>(below(2)) : anyOf<Op>();
    if (op == Op::Constant && !first)
        return {constantNode(anyNumber())};
    if (arity(op) == 0) {
        int input = below(imageInputs.size());
        if (inputTable[input].statistic == Statistic::Linear && !withMasks)
            input = 0;
        const int reach = inputTable[input].reach();
        return {inputNode(input, below(2 * reach + 1) - reach, below(2 * reach + 1) - reach)};
    }
    std::array<Program, 3> operands;
    for (int i = 0; i < arity(op); ++i)
        operands[i] = anyTree(depth - 1, withMasks, first && i == 0);
    return combine(op, operands[0], operands[1], operands[2]);
}

Filter anyProgram() {
    Filter filter = anyFilter();
    if (filter.colour == ColourModel::Luma)
        filter.colour = ColourModel::Shared;
    filter.linearLight = false;
    filter.divisor = 0;
    filter.rounding = {};
    filter.program = anyTree(4, true);
    return filter;
}

std::string exported(const Filter& filter, std::string_view format) {
    return exportAs(exportFormat(format), {.filter = filter}).bytes;
}

Filter reopened(const Filter& filter, std::string_view format) {
    return parseAnyFilter(exported(filter, format), format).filter;
}

Filter anySingleMask() {
    Filter filter = anyFilter();
    filter.masks.resize(1);
    filter.colour = ColourModel::Shared;
    filter.linearLight = false;
    return filter;
}

Project anyProject() {
    Project project = parseProject(version1, "/folder/in");
    project.settings.seed = below(1000);
    project.pairs.front().regions.push_back({{below(99), below(99), below(99), below(99)}});
    for (int more = below(3); more > 0; --more)
        project.runs.push_back(
            {.name = std::string(below(3), '"') + "é\n",
             .kind = RunKind::Opened,
             .result = {.file = {.filter = below(2) == 0 ? anyFilter() : anyProgram()}}});
    project.selectedRun = below(static_cast<int>(project.runs.size()));
    return project;
}

std::string damaged(std::string bytes) {
    constexpr std::string_view telling = "0123456789-.,e \n\"#:[]{}()*>";
    for (int edits = 1 + below(3); edits > 0; --edits) {
        const int at = below(static_cast<int>(bytes.size()) + 1);
        const char byte = below(2) == 0 ? telling[below(telling.size())] : below(256);
        bytes.replace(at, below(8) == 0 ? below(400) : below(2), below(2), byte);
    }
    return bytes;
}

/// Returns the smallest case that fails, or nothing.
QByteArray counterExample(void (*property)(), int cases) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    std::ostringstream report;
    if (!result.is<rc::detail::SuccessResult>())
        printResultMessage(result, report);
    return report.str().c_str();
}

} // namespace

#define VERIFY_ALWAYS(cases, ...) QCOMPARE(counterExample(__VA_ARGS__, cases), "")

class FormatsPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void theFilterFileAndCsvComeBackExactly() {
        VERIFY_ALWAYS(500, [] {
            const Filter filter = anyFilter();
            RC_LOG() << exported(filter, "json");
            RC_ASSERT(reopened(filter, "json") == filter);
            RC_ASSERT(reopened(filter, "csv") == filter);
        });
    }

    void aProgramComesBackFromItsFileAndFromItsFormula() {
        VERIFY_ALWAYS(500, [] {
            const Filter filter = anyProgram();
            RC_LOG() << exported(filter, "json");
            RC_ASSERT(reopened(filter, "json") == filter);
            const Program tree = anyTree(4, false);
            RC_LOG() << formatFormula(tree);
            RC_ASSERT(parseAnyFilter(formatFormula(tree), "").filter.program == tree);
        });
    }

    void openCvYamlComesBackToTheLastBits() {
        VERIFY_ALWAYS(500, [] {
            const Filter filter = anySingleMask();
            RC_LOG() << exported(filter, "opencv");
            Filter back = reopened(filter, "opencv");
            std::vector<double>& weights = back.masks[0].weights;
            RC_ASSERT(cv::norm(weights, filter.masks[0].weights, cv::NORM_INF | cv::NORM_RELATIVE) <
                      1e-15);
            weights = filter.masks[0].weights;
            RC_ASSERT(back == filter);
        });
    }

    void anArrayKeepsTheWeightsAndTheirChannels() {
        VERIFY_ALWAYS(200, [] {
            const Filter filter = anyFilter();
            Filter expected{.masks = filter.masks, .source = anyRange, .target = anyRange};
            expected.trainedOn.rows = RowOrder::Unstated;
            for (Mask& mask : expected.masks)
                mask.bias = 0;
            if (filter.masks.size() > 1)
                expected.colour = filter.colour;
            RC_ASSERT(reopened(filter, "npy") == expected);
        });
    }

    void aProjectComesBack() {
        VERIFY_ALWAYS(100, [] {
            const Project project = anyProject();
            const Project back = parseProject(formatProject(project, "/f", Paths::Absolute), "/f");
            RC_ASSERT(back.settings.seed == project.settings.seed);
            RC_ASSERT(back.selectedRun == project.selectedRun);
            RC_ASSERT(back.pairs[0].regions == project.pairs[0].regions);
            RC_ASSERT(std::ranges::equal(back.runs, project.runs, [](const auto& a, const auto& b) {
                return a.name == b.name && a.result.file == b.result.file;
            }));
        });
    }

    void damagedBytesGiveAnErrorOrASoundValue() {
        VERIFY_ALWAYS(1000, [] {
            for (const std::string& bytes :
                 {exported(anyFilter(), "json"), exported(anyFilter(), "csv"),
                  exported(anyFilter(), "npy"), exported(anySingleMask(), "opencv"),
                  exported(anyProgram(), "json"), formatFormula(anyTree(3, true))})
                opensAsFilter(damaged(bytes));
            opensAsProject(damaged(version1));
        });
    }
};

EVOFILTER_TEST(FormatsPropertyTest)

} // namespace evofilter::test

#include "formats_property_test.moc"

// How the nodes of a program are coloured and explained, in its formula and its tree alike.
#include "ui/program/node_look.h"

#include "core/program/formula.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QCoreApplication>

namespace evofilter::ui {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Node", text);
}

QString placeOf(const Node& node) {
    QStringList steps;
    if (node.dx != 0)
        steps
            << (node.dx > 0 ? tr("%1 to the right") : tr("%1 to the left")).arg(std::abs(node.dx));
    if (node.dy != 0)
        steps << (node.dy > 0 ? tr("%1 down") : tr("%1 up")).arg(std::abs(node.dy));
    return steps.isEmpty() ? tr("this pixel") : tr("the pixel %1").arg(steps.join(tr(" and ")));
}

/// Leaves a gap for the pixel.
QString meaningOf(const Input& input, const QStringList& channels) {
    const QString window = tr(" of the %1 × %1 window around ").arg(input.side) + "%1.";
    switch (input.statistic) {
    case Statistic::Value: return tr("The value of %1, in the channel that is being computed.");
    case Statistic::Red: return tr("The red of %1.");
    case Statistic::Green: return tr("The green of %1.");
    case Statistic::Blue: return tr("The blue of %1.");
    case Statistic::Linear:
        return tr("The output of a mask at %1: the least-squares mask, or the one that the program "
                  "was built on.");
    case Statistic::Channel:
        if (input.channel < channels.size())
            return tr("The channel “%1” at ").arg(channels[input.channel].toHtmlEscaped()) + "%1.";
        return tr("Derived channel %1 at ").arg(input.channel + 1) + "%1.";
    case Statistic::Mean: return tr("The mean") + window;
    case Statistic::Median: return tr("The median") + window;
    case Statistic::Min: return tr("The darkest value") + window;
    case Statistic::Max: return tr("The brightest value") + window;
    case Statistic::Deviation: return tr("The standard deviation") + window;
    case Statistic::GradientX: return tr("The slope from left to right") + window;
    case Statistic::GradientY: return tr("The slope from top to bottom") + window;
    }
    return {};
}

QString meaningOf(const Node& node, const QStringList& channels) {
    switch (node.op) {
    case Op::Constant: return tr("A constant. Black is 0 and white is 1.");
    case Op::Input: return meaningOf(inputTable[node.input], channels).arg(placeOf(node));
    case Op::Add: return tr("The sum.");
    case Op::Subtract: return tr("The first minus the second.");
    case Op::Multiply: return tr("The product.");
    case Op::Divide: return tr("The first over the second, or 0 if the second is next to 0.");
    case Op::Min: return tr("The smaller of the two.");
    case Op::Max: return tr("The larger of the two.");
    case Op::Greater: return tr("1 if the first is greater than the second, or else 0.");
    case Op::Abs: return tr("The magnitude.");
    case Op::Sqrt: return tr("The square root of the magnitude.");
    case Op::Select: return tr("The second if the first is above 0, or else the third.");
    }
    return {};
}

} // namespace

QColor colourOf(Op op) {
    if (op == Op::Constant)
        return colours::baselineCurve;
    return op == Op::Input ? colours::accent : colours::meanCurve;
}

QString labelOf(const Node& node) {
    switch (node.op) {
    case Op::Constant: return QString::number(node.value, 'g', 3);
    case Op::Subtract: return QStringLiteral("−");
    case Op::Multiply: return QStringLiteral("×");
    default: return toQt(formatNode(node));
    }
}

QString explanationOf(const Node& node, const QStringList& channels) {
    return QStringLiteral("<b>%1</b><br>%2")
        .arg(toQt(formatNode(node)).toHtmlEscaped(), meaningOf(node, channels));
}

QString formatNodes(std::size_t count) {
    return count == 1 ? tr("1 node") : tr("%1 nodes").arg(count);
}

} // namespace evofilter::ui

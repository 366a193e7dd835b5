// The weights of a filter whose masks are 1 x 1, as a bar for each, which can be typed over.
#include "ui/mask/weight_bars.h"

#include "core/image/display.h"
#include "ui/mask/heat_map.h"
#include "ui/support/theme.h"
#include "ui/widgets/colour_bar.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace evofilter::ui {
namespace {

constexpr int nameColumn = 0;
constexpr int barColumn = 1;
constexpr int numberColumn = 2;
/// The bar's length from -1 to 1, and the number in full.
constexpr int valueRole = Qt::UserRole;

class BarDelegate : public QStyledItemDelegate {
public:
    explicit BarDelegate(WeightBars& bars) : QStyledItemDelegate(&bars), bars_(bars) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.column() != barColumn)
            return;
        const QRectF room = option.rect.adjusted(2, 5, -2, -5);
        const double share = index.data(valueRole).toDouble();
        const double middle = room.center().x();
        painter->fillRect(QRectF(middle, option.rect.top(), 1, option.rect.height()),
                          colours::line);
        painter->fillRect(
            QRectF(middle, room.top(), share * room.width() / 2, room.height()).normalized(),
            toQColor(divergingColour(std::copysign(0.7, share))));
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        return index.column() == numberColumn ? new QLineEdit(parent) : nullptr;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        editor->setProperty("text", index.data(valueRole));
    }

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                      const QModelIndex& index) const override {
        if (const QVariant text = editor->property("text"); text != index.data(valueRole))
            emit bars_.weightTyped(index.row(), text.toString());
    }

private:
    WeightBars& bars_;
};

} // namespace

WeightBars::WeightBars() {
    setObjectName("weightBars");
    setProperty("rows", true);
    setAccessibleName(tr("Weights of the channels"));
    setToolTip(tr("Double-click a weight, or press Return, to change it."));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers);
    setItemDelegate(new BarDelegate(*this));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(nameColumn, QHeaderView::Stretch);
    setColumnWidth(barColumn, 80);
    setColumnWidth(numberColumn, fontMetrics().horizontalAdvance("−000.000") + 16);
    connect(this, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { editItem(item, numberColumn); });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item != nullptr)
            emit picked(indexOfTopLevelItem(item));
    });
}

void WeightBars::setWeights(const Filter& filter, const QStringList& names, double limit) {
    const QSignalBlocker quiet(this);
    if (topLevelItemCount() != names.size())
        clear();
    for (int mask = 0; mask < names.size(); ++mask) {
        QTreeWidgetItem* item =
            mask < topLevelItemCount() ? topLevelItem(mask) : new QTreeWidgetItem(this);
        const double weight = filter.masks[mask].weights.front();
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(nameColumn, names[mask]);
        item->setToolTip(nameColumn, names[mask]);
        item->setData(barColumn, valueRole, limit > 0 ? weight / limit : 0);
        item->setText(numberColumn, formatWeight(weight, limit < 100 ? 3 : 1));
        item->setData(numberColumn, valueRole, QString::number(weight, 'g', 6));
        item->setTextAlignment(numberColumn, Qt::AlignRight | Qt::AlignVCenter);
    }
}

} // namespace evofilter::ui

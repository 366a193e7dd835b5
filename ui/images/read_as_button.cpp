// The "Read as" menu of a source or a target, which chooses what of its file is the image.
#include "ui/images/read_as_button.h"

#include "core/image/metadata.h"
#include "ui/model/image_choice.h"
#include "ui/support/text.h"

#include <QInputDialog>
#include <QMenu>

namespace evofilter::ui {

ReadAsButton::ReadAsButton(Role role, PairModel& pair) : role_(role), pair_(pair) {
    const bool source = role == Role::Source;
    setObjectName(source ? "sourceReadAs" : "targetReadAs");
    setText(tr("Read as"));
    setAccessibleName(source ? tr("Read the source as") : tr("Read the target as"));
    setToolTip(tr("Choose a part, a page or a band of the file"));
    setProperty("compact", true);
    setFocusPolicy(Qt::TabFocus);
    // No taller than the title, so that all the panes keep one size.
    setStyleSheet("QToolButton { padding: 0 18px 0 6px }");
    setFixedHeight(fontMetrics().height() + 4);
    setPopupMode(QToolButton::InstantPopup);
    setMenu(new QMenu(this));
    hide();
    connect(&pair, &PairModel::stateChanged, this, &ReadAsButton::refresh);
}

void ReadAsButton::refresh() {
    const LoadedImage& loaded = pair_.current().loaded(role_);
    const Image& image = loaded.image;
    if (loaded.path == path_ && image.metadata == metadata_)
        return;
    path_ = loaded.path;
    metadata_ = image.metadata;
    menu()->clear();
    if (path_.isEmpty() || !failureOf([&] { name_ = parseImageName(toPath(path_)); }).isEmpty()) {
        hide();
        return;
    }

    const Metadata& metadata = metadataOf(image);
    if (!metadata.parts.empty() || !name_.part.empty())
        addChoice(tr("The usual part"), name_.part.empty(),
                  [](ImageName& name) { name = {.file = name.file}; });
    for (const std::string& part : metadata.parts)
        addChoice(toQt(part).replace('&', "&&"), part == name_.part,
                  [part](ImageName& name) { name = {.file = name.file, .part = part}; });
    if (image.pages() > 1 || name_.page > 0)
        addNumber(tr("All pages"), tr("One page"), &ImageName::page, image.pages());
    // The red, green and blue of a plain photo are no choice that calls for a menu.
    const bool banded = image.multiband() || !metadata.bands.empty() || !menu()->isEmpty();
    if ((image.channels() > 1 && banded) || name_.band > 0)
        addNumber(tr("All bands"), tr("One band"), &ImageName::band, image.channels());
    if (!image.alpha.empty() || name_.alphaIsBand) {
        menu()->addSeparator();
        addChoice(tr("Alpha as a band"), name_.alphaIsBand,
                  [](ImageName& name) { name.alphaIsBand = !name.alphaIsBand; });
    }
    setVisible(!menu()->isEmpty());
}

void ReadAsButton::addChoice(const QString& text, bool chosen, const Change& change) {
    QAction* action = menu()->addAction(text);
    action->setCheckable(true);
    action->setChecked(chosen);
    connect(action, &QAction::triggered, this, [this, action, chosen, change] {
        // The tick moves only once the file has been read.
        action->setChecked(chosen);
        read(change);
    });
}

void ReadAsButton::addNumber(const QString& all, const QString& one, int ImageName::* number,
                             int count) {
    const int chosen = name_.*number;
    menu()->addSeparator();
    addChoice(all, chosen == 0, [number](ImageName& name) { name.*number = 0; });
    const QString text = chosen > 0 ? tr("%1 (%2)…").arg(one).arg(chosen) : tr("%1…").arg(one);
    menu()->addAction(text, this, [=, this] {
        auto* dialog = new QInputDialog(window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(one);
        dialog->setLabelText(chosen > 0 ? tr("Its number, from 1:")
                                        : tr("Its number, from 1 to %1:").arg(count));
        dialog->setIntRange(1, chosen > 0 ? std::numeric_limits<int>::max() : count);
        dialog->setIntValue(std::max(chosen, 1));
        connect(dialog, &QInputDialog::intValueSelected, this, [this, number](int value) {
            read([=](ImageName& name) { name.*number = value; });
        });
        dialog->open();
    });
}

void ReadAsButton::read(const Change& change) {
    ImageName name = name_;
    change(name);
    if (const QString path = pathOf(name); path != path_)
        pair_.readAs(role_, path);
}

} // namespace evofilter::ui

// The pane of the source or the target, which takes an image by a click or a drop.
#include "ui/images/input_pane.h"

#include "ui/images/read_as_button.h"
#include "ui/model/offered_images.h"
#include "ui/scenes/readings.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QAction>
#include <QDropEvent>

namespace evofilter::ui {

InputPane::InputPane(Role role, PairModel& pair, Inspection& inspection)
    : ImagePane(role == Role::Source ? tr("Source") : tr("Target"), inspection),
      role_(role),
      pair_(pair) {
    const bool source = role == Role::Source;
    setObjectName(source ? "sourcePane" : "targetPane");
    setAcceptDrops(true);
    view().setPlaceholder(
        (source ? tr("The image before the filter") : tr("The image that the filter should make")) +
            tr("\nDrop or paste it here, or click to browse"),
        themedIcon(source ? "image" : "target", colours::muted));

    addToHeader(new ReadAsButton(role, pair));

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Open…"), this, [this] { emit browseRequested(role_); });
    addAction(tr("Paste"), this, [this] { pair_.paste(role_); });

    connect(&view(), &ImageView::clicked, this, [this] {
        if (pair_.image(role_).empty())
            emit browseRequested(role_);
    });
    connect(&pair, &PairModel::stateChanged, this, &InputPane::refresh);
    connect(&pair, &PairModel::rangeChanged, this, &InputPane::refresh);
}

void InputPane::refresh() {
    const Image& image = pair_.image(role_);
    if (pair_.loading(role_))
        setCaption(tr("Loading…"));
    else if (image.empty())
        setCaption({});
    else if (role_ == Role::Target && !pair_.current().strokes().empty())
        setCaption(pair_.current().loaded(role_).image.empty()
                       ? tr("painted")
                       : tr("%1 · painted over").arg(fileName(image.name)));
    else if (const auto& range = pair_.current().loaded(role_).chosenRange)
        setCaption(
            tr("%1 · shown from %2 to %3")
                .arg(fileName(image.name), formatSample(range->black), formatSample(range->white)));
    else
        setCaption(fileName(image.name) + " · " + toQt(describe(image)));
}

void InputPane::dragEnterEvent(QDragEnterEvent* event) {
    setStyleFlag(*this, "dropping", acceptImages(*event));
}

void InputPane::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    setStyleFlag(*this, "dropping", false);
}

void InputPane::dropEvent(QDropEvent* event) {
    setStyleFlag(*this, "dropping", false);
    if (acceptImages(*event))
        pair_.open(role_, *event->mimeData());
}

bool acceptImages(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.setAccepted(offersImages(*event.mimeData()));
    return event.isAccepted();
}

} // namespace evofilter::ui

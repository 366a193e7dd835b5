// The four panes, all of one size: source and target above, output and error below.
#include "ui/panels/image_grid.h"

#include "ui/model/workspace.h"
#include "ui/panels/colour_bar.h"
#include "ui/panels/input_pane.h"

#include <QDropEvent>
#include <QGridLayout>

namespace evofilter::ui {
namespace {

bool isExact(const Run* run) {
    const std::optional<Scores> scores = run != nullptr ? run->scores() : std::nullopt;
    return scores && scores->mae == 0;
}

} // namespace

ImageGrid::ImageGrid(Workspace& workspace)
    : pair_(workspace.pair()),
      source_(new InputPane(Role::Source, pair_)),
      target_(new InputPane(Role::Target, pair_)) {
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);

    auto* output = new ImagePane(tr("Output"));
    output->setObjectName("outputPane");
    output->setCaption(tr("the source through the best mask"));
    output->view().setPlaceholder(tr("The filtered source appears here\nas the mask evolves"));

    auto* error = new ImagePane(tr("Error"));
    auto* errorKey = new ColourBar(errorColour);
    error->setObjectName("errorPane");
    error->setCaption(tr("output − target"));
    error->addToHeader(errorKey);
    error->view().setPlaceholder(tr("What still differs from the target\nappears here"));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(cardGap);
    const std::array<ImagePane*, 4> panes{source_, target_, output, error};
    for (int index = 0; ImagePane * pane : panes) {
        grid->addWidget(pane, index / 2, index % 2);
        grid->setRowStretch(index / 2, 1);
        grid->setColumnStretch(index % 2, 1);
        ++index;
    }

    Previewer* previewer = &workspace.previewer();
    connect(&source_->view(), &ImageView::resized, previewer, &Previewer::setBounds);
    connect(previewer, &Previewer::inputDrawn, this, [this](Role role, const QImage& picture) {
        (role == Role::Source ? source_ : target_)->view().setPicture(picture);
    });
    connect(previewer, &Previewer::outputDrawn, this,
            [=](const QImage& outputPicture, const QImage& errorPicture, double errorLimit) {
                output->view().setPicture(outputPicture);
                error->view().setPicture(errorPicture);
                errorKey->setLimit(errorLimit);
            });
    connect(&workspace, &Workspace::changed, this, [&workspace, error] {
        error->view().setNote(isExact(workspace.runOnPair()) ? tr("No difference") : QString());
    });
    for (const InputPane* pane : {source_, target_})
        connect(pane, &InputPane::browseRequested, this, &ImageGrid::browseRequested);
}

Role ImageGrid::pasteRole() const {
    if (source_->underMouse())
        return Role::Source;
    return target_->underMouse() ? Role::Target : pair_.nextRole();
}

void ImageGrid::dragEnterEvent(QDragEnterEvent* event) {
    acceptImages(*event);
}

void ImageGrid::dropEvent(QDropEvent* event) {
    if (acceptImages(*event))
        pair_.open(pair_.nextRole(), *event->mimeData());
}

} // namespace evofilter::ui

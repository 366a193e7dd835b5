// The pane of the source or the target, which takes an image by a click or a drop.
#pragma once

#include "ui/images/image_pane.h"
#include "ui/model/pair_model.h"

namespace evofilter::ui {

class InputPane : public ImagePane {
    Q_OBJECT

public:
    InputPane(Role role, PairModel& pair, Inspection& inspection);

signals:
    void browseRequested(evofilter::ui::Role role);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh();

    Role role_;
    PairModel& pair_;
};

/// Accepts a drag of images, always as a copy so that its origin keeps the files.
bool acceptImages(QDropEvent& event);

} // namespace evofilter::ui

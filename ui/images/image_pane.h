// A card that holds a picture.
#pragma once

#include "ui/images/image_view.h"
#include "ui/widgets/card.h"

#include <QBoxLayout>

namespace evofilter::ui {

class ImagePane : public Card {
    Q_OBJECT

public:
    ImagePane(const QString& title, Inspection& inspection)
        : Card(title), view_(new ImageView(inspection)) {
        view_->setAccessibleName(tr("%1 image").arg(title));
        view_->setAccessibleDescription(
            tr("Drag or use the arrow keys to pan, and scroll to zoom"));
        // Equal panes, whatever their headers hold.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setMinimumWidth(240);
        body().addWidget(view_);
    }

    [[nodiscard]] ImageView& view() { return *view_; }

private:
    ImageView* view_;
};

} // namespace evofilter::ui

// A card that holds a picture.
#pragma once

#include "ui/panels/card.h"
#include "ui/panels/image_view.h"

#include <QBoxLayout>

namespace evofilter::ui {

class ImagePane : public Card {
    Q_OBJECT

public:
    explicit ImagePane(const QString& title) : Card(title) { body().addWidget(view_); }

    [[nodiscard]] ImageView& view() { return *view_; }

private:
    ImageView* view_ = new ImageView;
};

} // namespace evofilter::ui

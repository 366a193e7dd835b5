// The frame that every panel has: a title, a caption beside it, and a body below.
#include "ui/widgets/card.h"

#include "ui/widgets/elided_label.h"

#include <QBoxLayout>

namespace evofilter::ui {

Card::Card(const QString& title)
    : title_(styledLabel(title, "heading")),
      caption_(new ElidedLabel(Qt::AlignRight)),
      header_(new QHBoxLayout),
      body_(new QVBoxLayout(this)) {
    setProperty("card", true);
    setAccessibleName(title);
    header_->setSpacing(10);
    header_->addWidget(title_);
    header_->addWidget(caption_, 1);
    body_->setContentsMargins(10, 7, 10, 8);
    body_->setSpacing(6);
    body_->addLayout(header_);
}

void Card::setTitle(const QString& title) {
    title_->setText(title);
}

void Card::setCaption(const QString& caption) {
    caption_->setText(caption);
}

QString Card::caption() const {
    return caption_->text();
}

void Card::addToHeader(QWidget* widget) {
    header_->addWidget(widget);
}

QLabel* styledLabel(const QString& text, const char* look) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty(look, true);
    return label;
}

} // namespace evofilter::ui

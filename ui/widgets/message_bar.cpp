// The line above the panes. It says what to do next, unless there is news or something is wrong.
#include "ui/widgets/message_bar.h"

#include "ui/support/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace evofilter::ui {

MessageBar::MessageBar() : label_(new QLabel), align_(new QToolButton), close_(new QToolButton) {
    setObjectName("messages");
    setProperty("card", true);
    label_->setTextFormat(Qt::PlainText);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label_->setWordWrap(true);
    label_->setContentsMargins(0, 3, 0, 3);
    align_->setObjectName("align");
    align_->setText(tr("Align"));
    align_->setAccessibleName(align_->text());
    align_->setToolTip(tr("Crop source and target to the part that they share"));
    align_->setFixedHeight(fontMetrics().height() + 6);
    connect(align_, &QToolButton::clicked, this, &MessageBar::alignRequested);
    close_->setIcon(themedIcon("close"));
    close_->setFixedSize(18, fontMetrics().height() + 6);
    close_->setToolTip(tr("Dismiss"));
    close_->setAccessibleName(close_->toolTip());
    connect(close_, &QToolButton::clicked, this, &MessageBar::dismiss);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 8, 4);
    layout->addWidget(label_, 1);
    layout->addWidget(align_, 0, Qt::AlignTop);
    layout->addWidget(close_, 0, Qt::AlignTop);
}

void MessageBar::setGuidance(const Guidance& guidance) {
    if (std::exchange(guidance_, guidance).text != guidance.text)
        notice_.clear();
    refresh();
}

void MessageBar::showNotice(const QString& notice) {
    notice_ = notice;
    refresh();
}

void MessageBar::showError(const QString& error) {
    if (!errors_.contains(error))
        errors_.append(error);
    refresh();
}

void MessageBar::dismiss() {
    errors_.clear();
    showNotice({});
}

QString MessageBar::text() const {
    return label_->text();
}

void MessageBar::refresh() {
    const QString news = errors_.isEmpty() ? notice_ : errors_.join('\n');
    if (news.isEmpty() || (guidance_.offersAlign && guidance_.text.contains(news)))
        label_->setText(guidance_.text);
    else
        label_->setText(guidance_.offersAlign ? news + '\n' + guidance_.text : news);
    align_->setVisible(guidance_.offersAlign);
    close_->setVisible(!news.isEmpty());
    setStyleFlag(*this, "problem", news.isEmpty() ? guidance_.problem : !errors_.isEmpty());
    setStyleFlag(*this, "notice", errors_.isEmpty() && !notice_.isEmpty());
}

} // namespace evofilter::ui

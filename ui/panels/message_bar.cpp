// The line above the panes. It says what to do next, unless there is news or something is wrong.
#include "ui/panels/message_bar.h"

#include "ui/support/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace evofilter::ui {

MessageBar::MessageBar() : label_(new QLabel), close_(new QToolButton) {
    setObjectName("messages");
    setProperty("card", true);
    label_->setTextFormat(Qt::PlainText);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label_->setWordWrap(true);
    close_->setIcon(themedIcon("close"));
    close_->setFixedSize(18, fontMetrics().height());
    close_->setToolTip(tr("Dismiss"));
    close_->setAccessibleName(close_->toolTip());
    connect(close_, &QToolButton::clicked, this, &MessageBar::dismiss);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 7, 8, 7);
    layout->addWidget(label_, 1);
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
    label_->setText(news.isEmpty() ? guidance_.text : news);
    close_->setVisible(!news.isEmpty());
    setStyleFlag(*this, "problem", news.isEmpty() ? guidance_.problem : !errors_.isEmpty());
    setStyleFlag(*this, "notice", errors_.isEmpty() && !notice_.isEmpty());
}

} // namespace evofilter::ui

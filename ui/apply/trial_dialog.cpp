// Shows a filter on another image at once, beside that image, and saves the result.
#include "ui/apply/trial_dialog.h"

#include "core/apply/apply.h"
#include "core/apply/conform.h"
#include "core/formats/image_file.h"
#include "core/image/display.h"
#include "core/image/metadata.h"
#include "core/image/pages.h"
#include "ui/support/qt_image.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"
#include "ui/widgets/message_bar.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QScreen>
#include <QToolBar>

namespace evofilter::ui {

/// A picture that keeps its shape in whatever room there is.
class PictureCard : public Card {
public:
    PictureCard(const QString& title, const char* name) : Card(title), label_(new QLabel) {
        label_->setObjectName(name);
        label_->setAccessibleName(title);
        label_->setAlignment(Qt::AlignCenter);
        label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        body().addWidget(label_, 1);
    }

    void setPicture(const QImage& picture, const QString& caption) {
        picture_ = QPixmap::fromImage(picture);
        picture_.setDevicePixelRatio(devicePixelRatioF());
        setCaption(caption);
        fit();
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        Card::resizeEvent(event);
        fit();
    }

private:
    void fit() {
        const QSize room = (label_->size() * devicePixelRatioF()).boundedTo(picture_.size());
        if (!room.isEmpty())
            label_->setPixmap(picture_.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation));
    }

    QLabel* label_;
    QPixmap picture_;
};

namespace {

constexpr QSize preferredSize(1200, 620);

struct Trial {
    Image input;
    QImage before;
    QImage after;
    QString outputDescription;
};

QImage pictureOf(const Image& image, QSize bounds) {
    const cv::Size size = shrunkToFit(image.size(), {bounds.width(), bounds.height()});
    return toQImage(renderImage(image, displayRange(image), size));
}

QImage withClasses(QImage picture, const Image& map, const ClassLooks& looks) {
    QPainter painter(&picture);
    painter.setOpacity(0.5);
    painter.drawImage(0, 0,
                      toQImage(renderLabels(map, looks, {picture.width(), picture.height()})));
    painter.end();
    return picture;
}

} // namespace

TrialDialog::TrialDialog(KeptFiles kept, QWidget& window)
    : QDialog(&window),
      messages_(new MessageBar),
      before_(new PictureCard(tr("Before"), "trialBefore")),
      after_(new PictureCard(tr("After"), "trialAfter")),
      saver_(std::move(kept)) {
    QAction* another =
        makeAction(*this,
                   {"tryAnother", tr("Another image…"), tr("Try the filter on another image"),
                    "image", QKeySequence::Open},
                   [this] {
                       dialogs_.openImage(tr("Try the filter on"), [this](const QString& path) {
                           tryOn(filter_, looks_, path, scale_);
                       });
                   });
    save_ = makeAction(*this,
                       {"saveTrial", tr("Save…"), tr("Save the filtered image at full size"),
                        "save", QKeySequence::Save},
                       [this] { save(); });
    save_->setEnabled(false);
    auto* bar = new QToolBar;
    addButtons(*bar, {another});
    addStretch(*bar);
    addButtons(*bar, {save_});

    auto* grid = new QGridLayout(this);
    grid->setMenuBar(bar);
    grid->setContentsMargins(cardGap, cardGap / 2, cardGap, cardGap);
    grid->setSpacing(cardGap);
    grid->addWidget(messages_, 0, 0, 1, 2);
    grid->addWidget(before_, 1, 0);
    grid->addWidget(after_, 1, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(&jobs_, &JobQueue::failed, messages_, &MessageBar::showError);
    connect(&saver_, &Saver::saved, messages_, &MessageBar::showNotice);
    connect(&saver_, &Saver::failed, messages_, &MessageBar::showError);
    setWindowTitle(tr("Try the filter"));
    resize(preferredSize.boundedTo(screen()->availableSize() - roomForFrame));
}

void TrialDialog::tryOn(const Filter& filter, const ClassLooks& looks, const QString& path,
                        const InputScale& scale) {
    messages_->dismiss();
    messages_->setGuidance({tr("Filtering %1…").arg(path)});
    if (filter != filter_)
        save_->setEnabled(false);
    filter_ = filter;
    looks_ = looks;
    scale_ = scale;
    jobs_.cancel();
    jobs_.add(
        [filter, looks, path, scale,
         bounds = screen()->size() * devicePixelRatioF()](const std::stop_token& stop) {
            const Image input = readImage(toPath(path));
            const Image output = applyFilter(filter, firstPage(conformed(filter, input, scale)),
                                             {{}, input.size()}, stop);
            const QImage before = pictureOf(input, bounds);
            return Trial{input, before,
                         looks.empty() ? pictureOf(output, bounds)
                                       : withClasses(before, output, looks),
                         toQt(describe(output))};
        },
        [this](const Trial& trial) {
            input_ = trial.input;
            before_->setPicture(trial.before, toQt(describe(input_)));
            after_->setPicture(trial.after, trial.outputDescription);
            messages_->setGuidance(
                {tr("%1 through the filter. The file is not changed.").arg(fileName(input_.name))});
            if (const std::string note = readingNote(input_); !note.empty())
                messages_->showNotice(toQt(note));
            save_->setEnabled(true);
        });
    open();
}

void TrialDialog::save() {
    dialogs_.save(tr("Save the filtered image"), FileDialogs::imageFilter(),
                  suggestedOutputName(filter_, input_), [this](const QString& path) {
                      messages_->dismiss();
                      saver_.saveOutput(filter_, input_, path, scale_);
                  });
}

} // namespace evofilter::ui

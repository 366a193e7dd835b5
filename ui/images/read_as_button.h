// The "Read as" menu of a source or a target, which chooses what of its file is the image.
#pragma once

#include "core/formats/image_name.h"
#include "ui/model/pair_model.h"

#include <QToolButton>

namespace evofilter::ui {

/// Hidden while the file leaves nothing to choose.
class ReadAsButton : public QToolButton {
    Q_OBJECT

public:
    ReadAsButton(Role role, PairModel& pair);

private:
    using Change = std::function<void(ImageName&)>;

    void refresh();
    void addChoice(const QString& text, bool chosen, const Change& change);
    /// For the page or the band. `count` is known only while all of them are read.
    void addNumber(const QString& all, const QString& one, int ImageName::* number, int count);
    void read(const Change& change);

    Role role_;
    PairModel& pair_;
    /// What the menu was made for.
    QString path_;
    std::shared_ptr<const Metadata> metadata_;
    ImageName name_;
};

} // namespace evofilter::ui

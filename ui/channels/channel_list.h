// The channels of the next run and of the shown filter, of which one can take the source's place.
#pragma once

#include "core/settings/settings.h"
#include "ui/scenes/channel_scenes.h"
#include "ui/support/job_queue.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace evofilter::ui {

class Workspace;

/// It works only while it can be seen, and gives the source back when it is hidden.
class ChannelList : public QWidget {
    Q_OBJECT

public:
    explicit ChannelList(Workspace& workspace);

    [[nodiscard]] bool busy() const { return plans_.busy(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();
    void plan();
    void fill();
    void showChosen();

    Workspace& workspace_;
    QListWidget* list_;
    QLabel* note_;
    /// What `planned_` is for.
    std::vector<Image> sources_;
    Settings settings_;
    /// Only the source's range and the channels, of the next run and of the shown filter.
    Filter planned_;
    Filter trained_;
    /// One for each row after the first.
    std::vector<ShownChannel> channels_;
    /// The name of the one that the user chose, which is shown again if it comes back.
    QString chosen_;
    DisposableJobQueue plans_;
};

} // namespace evofilter::ui

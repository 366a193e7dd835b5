// Writes what a run has made to files, off the GUI thread. Closing the window waits for it.
#pragma once

#include "core/filter/input_scale.h"
#include "ui/model/run.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

/// In a format that holds the output's depth.
QString suggestedOutputName(const Filter& filter, const Image& source);

/// Gives the files that no save may replace, as they now are.
using KeptFiles = std::function<std::vector<std::string>()>;

/// Every save is refused if it would replace one of the kept files, or any project.
class Saver : public QObject {
    Q_OBJECT

public:
    explicit Saver(KeptFiles kept);

    [[nodiscard]] const KeptFiles& kept() const { return kept_; }

    /// Filters the whole source, with all its pages, at its full size and depth.
    void saveOutput(const Filter& filter, const Image& source, const QString& path,
                    const InputScale& scale = {});
    void saveText(const std::string& text, const QString& path);
    /// `write` returns sentences on what did not fit the format.
    void save(const QString& path, std::function<std::vector<std::string>()> write);

signals:
    void started();
    void saved(const QString& message);
    void failed(const QString& message);

private:
    KeptFiles kept_;
    JobQueue jobs_;
};

} // namespace evofilter::ui

// Writes what a run has made to files, off the GUI thread. Closing the window waits for it.
#pragma once

#include "ui/model/run.h"
#include "ui/support/job_queue.h"

namespace evofilter::ui {

/// In a format that holds the output's depth.
QString suggestedOutputName(const Filter& filter, const Image& source);

class Saver : public QObject {
    Q_OBJECT

public:
    Saver();

    /// Filters the whole source, at its full size and depth.
    void saveOutput(const Filter& filter, const Image& source, const QString& path);
    void saveText(const std::string& text, const QString& path);
    /// `write` returns sentences on what did not fit the format.
    void save(const QString& path, std::function<std::vector<std::string>()> write);

signals:
    void started();
    void saved(const QString& message);
    void failed(const QString& message);

private:
    JobQueue jobs_;
};

} // namespace evofilter::ui

// Writes what a run has made to files, off the GUI thread. Closing the window waits for it.
#include "ui/model/saver.h"

#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/formats/input_files.h"
#include "core/project/project_file.h"
#include "ui/model/image_choice.h"
#include "ui/support/text.h"

namespace evofilter::ui {

QString suggestedOutputName(const Filter& filter, const Image& source) {
    return stemOf(source) + (filter.classes.empty() ? "-filtered." : "-classes.") +
           toQt(faithfulExtension(source, filter.target.depth));
}

Saver::Saver(KeptFiles kept) : kept_(std::move(kept)) {
    connect(&jobs_, &JobQueue::failed, this, &Saver::failed);
}

void Saver::saveOutput(const Filter& filter, const Image& source, const QString& path,
                       const InputScale& scale) {
    save(path, [filter, source, scale, to = toPath(path)] {
        InputFiles({&source.name, 1}).protectFrom(to);
        return writeImage(to, applyFilter(filter, source, std::stop_token(), scale));
    });
}

void Saver::saveText(const std::string& text, const QString& path) {
    save(path, [text, to = toPath(path)] {
        writeFile(to, text);
        return std::vector<std::string>();
    });
}

void Saver::save(const QString& path, std::function<std::vector<std::string>()> write) {
    jobs_.add(
        [write = std::move(write), kept = kept_(), to = toPath(path)](const std::stop_token&) {
            if (isProjectFile(to))
                throw Error("'{}' is a project, and would be overwritten. Choose another name.",
                            to.string());
            InputFiles(kept).protectFrom(to);
            return write();
        },
        [this, path](const std::vector<std::string>& notes) {
            QString message = tr("Saved %1.").arg(path);
            for (const std::string& note : notes)
                message += ' ' + toQt(note);
            emit saved(message);
        });
    emit started();
}

} // namespace evofilter::ui

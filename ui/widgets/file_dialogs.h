// Asks for files without blocking the window, starting in the folder that was used last.
#pragma once

#include <QString>

#include <functional>

class QFileDialog;
class QWidget;

namespace evofilter::ui {

class FileDialogs {
public:
    /// Not called if the user cancels.
    using Chosen = std::function<void(const QString& path)>;

    explicit FileDialogs(QWidget& window) : window_(window) {}

    void openFile(const QString& title, const QString& filter, const Chosen& chosen);
    void openImage(const QString& title, const Chosen& chosen);
    void openFilter(const QString& title, const Chosen& chosen);
    void openFolder(const QString& title, const Chosen& chosen);
    /// A name that is not `complete`, by default one without an extension, gets the extension of
    /// `suggestion`. The user is asked before the file of that longer name is replaced.
    void save(const QString& title, const QString& filter, const QString& suggestion,
              const Chosen& chosen, const std::function<bool(const QString&)>& complete = {});

    /// The name filter for every image format.
    static QString imageFilter();

private:
    QFileDialog* makeDialog(const QString& title, const QString& filter, const Chosen& chosen);

    QWidget& window_;
    QString folder_;
};

} // namespace evofilter::ui

// Asks for files without blocking the window, starting in the folder that was used last.
#include "ui/widgets/file_dialogs.h"

#include "core/formats/image_file.h"
#include "core/import/open_filter.h"
#include "ui/support/question.h"
#include "ui/support/text.h"

#include <QFileDialog>

namespace evofilter::ui {
namespace {

QString patternsFor(const auto& extensions) {
    QStringList patterns;
    for (const std::string_view extension : extensions)
        patterns << "*." + toQt(extension) << "*." + toQt(extension).toUpper();
    return patterns.join(' ');
}

QString imagesOf(const std::vector<std::string>& extensions) {
    return QFileDialog::tr("Images (%1)").arg(patternsFor(extensions));
}

} // namespace

void FileDialogs::openFile(const QString& title, const QString& filter, const Chosen& chosen) {
    QFileDialog* dialog = makeDialog(title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void FileDialogs::openImage(const QString& title, const Chosen& chosen) {
    openFile(title, imagesOf(readableExtensions()), chosen);
}

void FileDialogs::openFilter(const QString& title, const Chosen& chosen) {
    openFile(title, QFileDialog::tr("Filters and masks (%1)").arg(patternsFor(filterExtensions)),
             chosen);
}

void FileDialogs::openFolder(const QString& title, const Chosen& chosen) {
    QFileDialog* dialog = makeDialog(title, imagesOf(readableExtensions()), chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void FileDialogs::save(const QString& title, const QString& filter, const QString& suggestion,
                       const Chosen& chosen, const std::function<bool(const QString&)>& complete) {
    // A desktop's own dialog would add a default suffix only after it has asked about the file.
    const auto withExtension = [=, this](const QString& typed) {
        const bool asTyped = complete ? complete(typed) : !QFileInfo(typed).suffix().isEmpty();
        const QString path = asTyped ? typed : typed + '.' + QFileInfo(suggestion).suffix();
        if (asTyped || !QFileInfo::exists(path)) {
            chosen(path);
            return;
        }
        ask(window_, QFileDialog::tr("Replace %1?").arg(QFileInfo(path).fileName()),
            QFileDialog::tr("%1 exists already.").arg(path),
            {{"keepFile", QFileDialog::tr("Cancel"), QMessageBox::RejectRole},
             {"replaceFile", QFileDialog::tr("&Replace"), QMessageBox::DestructiveRole,
              [=] { chosen(path); }}});
    };
    QFileDialog* dialog = makeDialog(title, filter, withExtension);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestion);
    dialog->open();
}

QString FileDialogs::imageFilter() {
    return imagesOf(imageExtensions());
}

QFileDialog* FileDialogs::makeDialog(const QString& title, const QString& filter,
                                     const Chosen& chosen) {
    auto* dialog =
        new QFileDialog(&window_, title, folder_, filter + QFileDialog::tr(";;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    QObject::connect(dialog, &QDialog::accepted, dialog, [this, dialog, chosen] {
        const QString path = dialog->selectedFiles().value(0);
        folder_ = QFileInfo(path).absolutePath();
        chosen(path);
    });
    return dialog;
}

} // namespace evofilter::ui

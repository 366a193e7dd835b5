// Shows the filter in each export format, or why a format cannot hold it, to be copied or saved.
#include "ui/export/export_dialog.h"

#include "core/base/files.h"
#include "core/export/export_as.h"
#include "ui/model/saver.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/card.h"
#include "ui/widgets/message_bar.h"

#include <QClipboard>
#include <QFontDatabase>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScreen>
#include <QStackedWidget>
#include <QToolBar>

namespace evofilter::ui {
namespace {

constexpr QSize preferredSize(960, 620);
constexpr QSize largestPicture(420, 420);
/// Laying out more would stall the window, since some formats are a single line.
constexpr std::size_t longestPreview = 16'000;

} // namespace

ExportDialog::ExportDialog(QWidget& window, Saver& saver)
    : QDialog(&window),
      saver_(saver),
      formats_(new QListWidget),
      messages_(new MessageBar),
      card_(new Card({})),
      pages_(new QStackedWidget),
      text_(new QPlainTextEdit),
      picture_(new QLabel),
      instead_(styledLabel({}, "muted")) {
    formats_->setObjectName("exportFormats");
    formats_->setAccessibleName(tr("Format"));
    for (const ExportFormat& each : exportFormats())
        formats_->addItem(toQt(each.title));
    formats_->setFixedWidth(formats_->sizeHintForColumn(0) + 3 * cardGap);
    auto* list = new Card(tr("Format"));
    list->body().addWidget(formats_, 1);
    addPages();

    copy_ = makeAction(*this,
                       {"copyExport", tr("Copy"), tr("Copy all of it to the clipboard"),
                        "mask-copy", QKeySequence::Copy},
                       [this] { copy(); });
    save_ = makeAction(
        *this, {"saveExport", tr("Save…"), tr("Write it to a file"), "save", QKeySequence::Save},
        [this] { save(); });
    save_->setShortcuts({QKeySequence::Save, Qt::Key_Return});
    auto* bar = new QToolBar;
    addStretch(*bar);
    addButtons(*bar, {copy_, save_});

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(cardGap, cardGap, cardGap, cardGap / 2);
    grid->setSpacing(cardGap);
    grid->addWidget(list, 0, 0, 2, 1);
    grid->addWidget(card_, 0, 1);
    grid->addWidget(messages_, 1, 1);
    grid->addWidget(bar, 2, 0, 1, 2);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(formats_, &QListWidget::currentRowChanged, this, &ExportDialog::refresh);
    setWindowTitle(tr("Export the filter"));
    resize(preferredSize.boundedTo(screen()->availableSize() - roomForFrame));
}

void ExportDialog::addPages() {
    text_->setObjectName("exportText");
    text_->setAccessibleName(tr("Preview"));
    text_->setReadOnly(true);
    text_->setTabChangesFocus(true);
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    picture_->setObjectName("exportPicture");
    picture_->setAccessibleName(tr("Heat map"));
    picture_->setAlignment(Qt::AlignCenter);
    picture_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    instead_->setObjectName("exportWords");
    instead_->setAlignment(Qt::AlignCenter);
    instead_->setWordWrap(true);
    instead_->setMargin(8 * cardGap);
    for (QWidget* page : std::initializer_list<QWidget*>{text_, picture_, instead_})
        pages_->addWidget(page);
    card_->body().addWidget(pages_, 1);
}

void ExportDialog::openFor(const FilterFile& file, const ExportFormat& format) {
    const int chosen = static_cast<int>(&format - exportFormats().data());
    jobs_.cancel();
    previews_.assign(exportFormats().size(), std::nullopt);
    for (int step = 0; step < formats_->count(); ++step)
        prepare(file, (chosen + step) % formats_->count());
    formats_->setCurrentRow(chosen);
    formats_->setFocus();
    refresh();
    open();
}

ExportDialog::Preview ExportDialog::previewOf(const ExportFormat& format, const FilterFile& file) {
    Preview made;
    made.refusal = failureOf([&] { made.exported = exportAs(format, file); });
    if (!format.isText)
        made.picture = QImage::fromData(QByteArrayView(made.exported.bytes), "PNG");
    return made;
}

void ExportDialog::prepare(const FilterFile& file, int row) {
    jobs_.add([file, row](const std::stop_token&) { return previewOf(exportFormats()[row], file); },
              [this, row](const Preview& made) {
                  previews_[row] = made;
                  QListWidgetItem& item = *formats_->item(row);
                  item.setToolTip(made.refusal);
                  item.setData(Qt::ForegroundRole,
                               made.refusal.isEmpty() ? QVariant() : QVariant(colours::disabled));
                  if (row == formats_->currentRow())
                      refresh();
              });
}

const ExportFormat& ExportDialog::format() const {
    return exportFormats()[std::max(0, formats_->currentRow())];
}

const ExportDialog::Preview* ExportDialog::preview() const {
    const std::optional<Preview>& made = previews_[&format() - exportFormats().data()];
    return made ? &*made : nullptr;
}

void ExportDialog::refresh() {
    const Preview* made = preview();
    const bool ready = made != nullptr && made->refusal.isEmpty();
    card_->setTitle(toQt(format().title));
    card_->setCaption({});
    messages_->dismiss();
    messages_->hide();
    save_->setEnabled(ready);
    copy_->setEnabled(ready && (format().isText || !made->picture.isNull()));
    if (ready)
        showContent(*made);
    else
        showInstead(made == nullptr
                        ? QString()
                        : tr("This format cannot hold this filter.\n\n%1").arg(made->refusal));
}

void ExportDialog::showContent(const Preview& preview) {
    const std::string_view bytes = preview.exported.bytes;
    const bool cut = format().isText && bytes.size() > longestPreview;
    card_->setCaption((cut ? tr(".%1, %2 bytes, of which the start is shown") : tr(".%1, %2 bytes"))
                          .arg(toQt(format().extension), formatCount(bytes.size())));
    QStringList notes;
    for (const std::string& note : preview.exported.notes)
        notes.append(toQt(note));
    messages_->setGuidance({notes.join('\n')});
    messages_->setVisible(!notes.isEmpty());

    if (format().isText) {
        text_->setPlainText(toQt(bytes.substr(0, longestPreview)));
        pages_->setCurrentWidget(text_);
    } else if (!preview.picture.isNull()) {
        picture_->setPixmap(
            QPixmap::fromImage(preview.picture.scaled(largestPicture, Qt::KeepAspectRatio)));
        pages_->setCurrentWidget(picture_);
    } else {
        showInstead(tr("This is a binary file, so there is nothing to show or copy."));
    }
}

void ExportDialog::showInstead(const QString& words) {
    instead_->setText(words);
    pages_->setCurrentWidget(instead_);
}

void ExportDialog::copy() {
    if (format().isText)
        QGuiApplication::clipboard()->setText(toQt(preview()->exported.bytes));
    else
        QGuiApplication::clipboard()->setImage(preview()->picture);
    card_->setCaption(tr("Copied"));
}

void ExportDialog::save() {
    const QString extension = toQt(format().extension);
    dialogs_.save(windowTitle(), toQt(format().title) + " (*." + extension + ")",
                  "filter." + extension,
                  [this, exported = preview()->exported](const QString& path) {
                      saver_.save(path, [exported, to = toPath(path)] {
                          writeFile(to, exported.bytes);
                          return exported.notes;
                      });
                      accept();
                  });
}

} // namespace evofilter::ui

// Works the real window through its widgets, for tests and benchmarks.
#pragma once

#include "core/base/error.h"
#include "ui/benchmark/benchmark_dialog.h"
#include "ui/images/image_pane.h"
#include "ui/main_window.h"
#include "ui/widgets/message_bar.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QTest>
#include <QToolButton>

#include <source_location>

namespace evofilter::test {

/// Runs the event loop as the program does. Throws if the condition stays false for a minute.
inline void waitUntil(const std::function<bool()>& condition,
                      std::source_location caller = std::source_location::current()) {
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    QEventLoop loop;
    QTimer poll;
    bool met = false;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        met = met || condition();
        if (met || deadline.hasExpired())
            loop.quit();
    });
    poll.start(2);
    loop.exec();
    if (!met)
        throw Error("Waited in vain at {}:{}.", caller.file_name(), caller.line());
}

/// With the keyboard, since newer versions of Qt ignore a click that no real movement leads up to.
inline void chooseIn(QMenu& menu, QAction* action) {
    menu.setActiveAction(action);
    QTest::keyClick(&menu, Qt::Key_Return);
}

class WindowDriver {
public:
    explicit WindowDriver(EngineOpener opener, TypedSettings typed = {})
        : window_(std::move(opener), std::move(typed)) {
        window_.resize(1440, 900);
        window_.show();
        if (!QTest::qWaitForWindowActive(&window_))
            throw Error("The window did not open.");
    }

    [[nodiscard]] ui::MainWindow& window() { return window_; }
    [[nodiscard]] ui::Workspace& workspace() { return window_.workspace(); }
    [[nodiscard]] ui::Phase phase() { return workspace().training().phase(); }
    [[nodiscard]] const ui::Run* run() { return workspace().training().run(); }
    [[nodiscard]] int generation() { return run() != nullptr ? run()->progress.generation : 0; }

    template <typename Widget>
    Widget& find(const QString& name = {}) {
        auto* widget = window_.findChild<Widget*>(name);
        if (widget == nullptr)
            throw Error("The window has no widget '{}' of that type.", name.toStdString());
        return *widget;
    }
    QToolButton& button(const QString& name) { return find<QToolButton>(name); }
    QString label(const QString& name) { return find<QLabel>(name).text(); }
    QString message() { return find<ui::MessageBar>().text(); }
    bool showsProblem() { return find<ui::MessageBar>().showsProblem(); }
    /// "source", "target", "output" or "error".
    ui::ImagePane& pane(const QString& name) { return find<ui::ImagePane>(name + "Pane"); }
    QImage picture(const QString& name) { return pane(name).view().picture(); }

    void click(const QString& name) { QTest::mouseClick(&button(name), Qt::LeftButton); }

    /// Chooses the entry that starts with `text` in the menu of a tool bar button.
    void choose(const QString& buttonName, const QString& text) {
        QMenu* menu = button(buttonName).defaultAction()->menu();
        menu->popup(window_.pos());
        for (QAction* action : menu->actions()) {
            if (action->text().startsWith(text))
                chooseIn(*menu, action);
        }
    }

    /// Types over a setting, or picks it from its list.
    void set(const QString& setting, const QString& value) {
        auto& editor = find<QWidget>(setting);
        auto* combo = qobject_cast<QComboBox*>(&editor);
        if (combo != nullptr && !combo->isEditable()) {
            QTest::keyClick(combo, Qt::Key_Home);
            for (int row = 0; row < combo->findText(value); ++row)
                QTest::keyClick(combo, Qt::Key_Down);
            if (combo->currentText() != value)
                throw UsageError("'{}' is not on the list.", value.toStdString());
            return;
        }
        QTest::keySequence(&editor, QKeySequence::SelectAll);
        QTest::keyClicks(&editor, value);
        QTest::keyClick(&editor, Qt::Key_Return);
    }

    /// By its object name, such as "undoEdit". Waits for what follows from it.
    void trigger(const QString& action) {
        find<QAction>(action).trigger();
        settle();
    }

    /// Empty if none is open.
    QString question() {
        const auto* box = window_.findChild<QMessageBox*>();
        return box != nullptr && box->isVisible() ? box->text() : QString();
    }

    void answer(const QString& buttonName) {
        waitUntil([this] { return !question().isEmpty(); });
        QTest::mouseClick(&find<QAbstractButton>(buttonName), Qt::LeftButton);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QApplication::sendPostedEvents();
    }

    /// Types a path into the open file dialog, and presses Return.
    void answerDialog(const QString& path) {
        const QPointer dialog = &find<QFileDialog>();
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        waitUntil([name] { return name->hasFocus(); });
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (!dialog.isNull())
            throw Error("The dialog did not take {}.", path.toStdString());
    }

    /// Returns whether the pane took the drop.
    bool drop(const QString& paneName, const QMimeData& data) {
        QDragEnterEvent enter({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&pane(paneName), &enter);
        QDropEvent release({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        return enter.isAccepted() && QApplication::sendEvent(&pane(paneName), &release);
    }
    bool drop(const QString& paneName, const QStringList& files) {
        QList<QUrl> urls;
        for (const QString& file : files)
            urls.append(QUrl::fromLocalFile(file));
        QMimeData data;
        data.setUrls(urls);
        return drop(paneName, data);
    }

    /// By its shortcut. Waits until it is ready to run.
    ui::BenchmarkDialog& openBenchmark() {
        window_.activateWindow();
        waitUntil([this] { return window_.isActiveWindow(); });
        QTest::keyClick(&window_, Qt::Key_B, Qt::ControlModifier);
        waitUntil([this] { return button("runBenchmark").isEnabled(); });
        return find<ui::BenchmarkDialog>();
    }

    void runBenchmark() {
        click("runBenchmark");
        waitUntil([this] { return !workspace().benchmark().running(); });
    }

    /// Waits until nothing loads, trains or is being drawn.
    void settle() {
        waitUntil([this] {
            return !workspace().pair().loading() && !workspace().pair().checking() &&
                   phase() == ui::Phase::Idle && !workspace().previewer().busy();
        });
    }

private:
    ui::MainWindow window_;
};

} // namespace evofilter::test

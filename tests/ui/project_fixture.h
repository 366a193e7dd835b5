// A window that can be asked to save and open projects.
#pragma once

#include "tests/ui/window_fixture.h"
#include "ui/project/project_commands.h"

namespace evofilter::test {

class ProjectFixture : public WindowFixture {
public:
    ui::Document& document() { return ui::ProjectCommands::of(window()).document(); }
    const std::deque<ui::Run>& runs() { return workspace().runs().all(); }

    void press(const QString& keys) {
        window().activateWindow();
        waitUntil([this] { return window().isActiveWindow(); });
        QTest::keySequence(&window(), QKeySequence(keys));
    }

    void settleProject() {
        waitUntil([this] { return !document().busy(); });
        settle();
    }

    void saveAs(const QString& file) {
        press("Ctrl+Shift+S");
        answerDialog(file);
        waitUntil([this] { return !document().busy(); });
    }

    void open(const QString& file) {
        press("Ctrl+Shift+P");
        answerDialog(file);
        settleProject();
    }

    void trainBriefly() {
        set("generations", "12");
        trainAtFullSpeed();
    }
};

} // namespace evofilter::test

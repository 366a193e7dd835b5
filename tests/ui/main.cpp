// Runs the tests of the window.
#include "tests/support/suites.h"
#include "ui/support/theme.h"

#include <QApplication>

int main(int argc, char** argv) {
    // The tests type into file dialogs, which they can reach only if Qt draws them.
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    evofilter::ui::applyTheme();
    return evofilter::test::runSuites(QApplication::arguments());
}

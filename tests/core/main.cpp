// Runs the tests that need no window.
#include "tests/support/suites.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return evofilter::test::runSuites(QCoreApplication::arguments());
}

// Lets many Qt Test classes share one executable.
#include "tests/support/suites.h"

#include "core/base/threads.h"

#include <QFileInfo>
#include <QTest>

#include <map>

#ifdef __SANITIZE_THREAD__
// The system's libraries are not instrumented, so their own locks and reference counts are unseen.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so\n"
           "called_from_lib:libQt6Gui.so\n"
           "called_from_lib:libopencv_core.so\n"
           "called_from_lib:libQt6Test.so\n"
           "called_from_lib:libtbb.so\n"
           "called_from_lib:libglib-2.0.so\n"
           "deadlock:libgdal.so\n"
           "mutex:__nptl_deallocate_tsd\n" // unlocks what Qt has locked
           "race:QEvent::type\n";          // an event comes through Qt's queue
}

extern "C" const char* __tsan_default_options() {
    return "die_after_fork=0";
}
#endif

namespace evofilter::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool addSuite(const char* file, SuiteFactory factory) noexcept {
    return suites().emplace(QFileInfo(file).baseName(), factory).second;
}

int runSuites(QStringList arguments) {
#ifdef __SANITIZE_THREAD__
    // Nor can it see oneTBB hand work over, so parallel loops stay on the thread that starts them.
    const ThreadLimit limit(1);
    qputenv("TSAN_OPTIONS", "report_bugs=0"); // for the programs that tests start, which use oneTBB
#endif
    if (arguments.size() > 1 && suites().contains(arguments[1])) {
        const SuiteFactory factory = suites().at(arguments.takeAt(1));
        return QTest::qExec(factory().get(), arguments);
    }
    bool failed = false;
    for (const auto& [name, factory] : suites())
        failed |= QTest::qExec(factory().get(), arguments) != 0;
    return failed ? 1 : 0;
}

} // namespace evofilter::test

// Lets many Qt Test classes share one executable.
#include "tests/support/suites.h"

#include <QFileInfo>
#include <QTest>

#include <map>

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

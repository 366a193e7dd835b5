// Lets many Qt Test classes share one executable.
#pragma once

#include <QObject>
#include <QStringList>

#include <memory>

namespace evofilter::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

/// Registers a test class under the name of its file, without folder or extension.
bool addSuite(const char* file, SuiteFactory factory) noexcept;

/// Handles `PROGRAM [SUITE] [Qt Test arguments]`. Without a suite, runs them all.
int runSuites(QStringList arguments);

} // namespace evofilter::test

#define EVOFILTER_TEST(Class)                                                                      \
    [[maybe_unused]] static const bool registered = evofilter::test::addSuite(                     \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

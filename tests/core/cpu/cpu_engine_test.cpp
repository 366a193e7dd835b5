// The CPU's engines, on every instruction set that this machine has.
#include "core/base/simd.h"
#include "core/cpu/cpu_engine.h"
#include "tests/core/fitness/engine_checks.h"
#include "tests/support/suites.h"

#include <QTest>
#include <hwy/targets.h>

namespace evofilter::test {

class CpuEngineTest : public EngineChecks {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<EngineFactory>("engine");
        QTest::newRow("sequential") << EngineFactory(makeSequentialEngine);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << EngineFactory([target] {
                hwy::SetSupportedTargetsForTest(target);
                return makeCpuEngine();
            });
        }
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }
};

EVOFILTER_TEST(CpuEngineTest)

} // namespace evofilter::test

#include "cpu_engine_test.moc"

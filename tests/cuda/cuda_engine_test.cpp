// Every GPU method, and the sub-images method on every kind of arithmetic unit.
#include "core/base/error.h"
#include "core/base/names.h"
#include "cuda/cuda_engine.h"
#include "tests/core/fitness/engine_checks.h"
#include "tests/support/suites.h"

#include <QTest>

namespace evofilter::test {

class CudaEngineTest : public EngineChecks {
    Q_OBJECT

    [[nodiscard]] bool takesSsim() const override {
        QFETCH_GLOBAL(const Method, method);
        return !needsGpu(method);
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<EngineFactory>("engine");
        QTest::addColumn<Method>("method");
        const auto add = [](const char* name, const CudaOptions& options) {
            QTest::newRow(name) << EngineFactory([options] { return makeCudaEngine(options); })
                                << options.method;
        };
        add("sbm", {});
        add("sbm-mma", {.bestUnits = CudaUnits::WarpTensor});
        add("sbm-fp32", {.bestUnits = CudaUnits::Fp32});
        add("dm", {.method = Method::Direct});
        add("pbm", {.method = Method::PopulationBased});
        add("bbm", {.method = Method::BlockBased});
    }

    void initTestCase() {
        try {
            makeCudaEngine();
        } catch (const Error& error) {
            QSKIP(error.what());
        }
    }

    void refusesAGpuThatIsNotThere() {
        const auto count = static_cast<int>(cudaDeviceNames().size());
        QVERIFY_THROWS_EXCEPTION(Error, makeCudaEngine({.device = count}));
    }
};

EVOFILTER_TEST(CudaEngineTest)

} // namespace evofilter::test

#include "cuda_engine_test.moc"

// A .npy file gives its shape and values, whatever its type and order, or is refused.
#include "core/formats/npy.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {

class NpyTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachType() {
        const auto pair = [](const std::string& type, const std::string& data) {
            return parseNpy(npyFile(type, "2,", data)).values();
        };
        QCOMPARE(pair("|b1", samples({1, 0})), (Values{1, 0}));
        QCOMPARE(pair("|i1", samples({-3, 4})), (Values{-3, 4}));
        QCOMPARE(pair(">u2", bigEndian(258, 2) + bigEndian(65535, 2)), (Values{258, 65535}));
        QCOMPARE(pair("<i8", samples({-2, -1, 0, 1}, 4)), (Values{-2, 4294967296}));
        QCOMPARE(pair("<f2", samples({0x3C00, 0xB800}, 2)), (Values{1, -0.5}));
        QCOMPARE(pair(">f4", bigEndian(0x3FC00000, 4) + bigEndian(0, 4)), (Values{1.5, 0}));
    }

    void undoesFortranOrder() {
        QCOMPARE(parseNpy(npyFile("|u1", "2, 3", samples({1, 4, 2, 5, 3, 6}), true)).values(),
                 (Values{1, 2, 3, 4, 5, 6}));
    }

    void readsWhatItWrites() {
        const Values values{0.1, -2, 1e300, 4, 5, 6};
        for (const std::vector<std::size_t>& shape :
             {std::vector<std::size_t>{6}, {2, 3}, {1, 2, 3}}) {
            const std::string file = encodeNpy(shape, values);
            QCOMPARE(file.size(), 128 + 48);
            QCOMPARE(parseNpy(file).shape, shape);
            QCOMPARE(parseNpy(file).values(), values);
        }
    }

    void refusesWhatIsNoArrayOfNumbers() {
        const auto refusal = [](const std::string& file) {
            return errorOf([&] { parseNpy(file); });
        };
        VERIFY_CONTAINS(refusal(npyFile("<c8", "1,", "12345678")), "complex");
        VERIFY_CONTAINS(refusal(npyFile("|O", "1,", "12345678")), "not booleans, integers");
        VERIFY_CONTAINS(refusal(npyFile("|u1", "0, 3", "")), "empty");
        VERIFY_CONTAINS(refusal(npyFile("|u1", "4294967296, 4294967296", "1")), "cut short");
        const std::string whole = npyFile("<u2", "2, 1", "1234");
        for (std::size_t size = npySignature.size(); size < whole.size(); ++size)
            VERIFY_CONTAINS(refusal(whole.substr(0, size)), "cut short");
    }
};

EVOFILTER_TEST(NpyTest)

} // namespace evofilter::test

#include "npy_test.moc"

// Reads and atomic writes, and their messages.
#include "core/base/files.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <QScopeGuard>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace evofilter::test {
namespace {

namespace fs = std::filesystem;

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void replacesAFileAndLeavesNothingElse() {
        const ScratchFolder folder;
        const std::string bytes("a\0b\r\n", 5);
        writeFile(folder / "é ü.bin", "something longer");
        requireWritable(folder / "é ü.bin");
        requireWritable(folder / "other");
        writeFile(folder / "é ü.bin", bytes);
        QCOMPARE(readFile(folder / "é ü.bin"), bytes);
        QCOMPARE(folder.entries(), 1);
    }

    void keepsPermissions() {
        const ScratchFolder folder;
        constexpr auto mode = fs::perms::owner_all | fs::perms::group_read;
        writeFile(folder / "file", "old");
        fs::permissions(folder / "file", mode);
        writeFile(folder / "file", "new");
        QCOMPARE(fs::status(folder / "file").permissions(), mode);
    }

    void writesThroughLinks() {
        const ScratchFolder folder;
        fs::create_directory(folder / "sub");
        fs::create_symlink("../real", folder / "sub/link");
        for (const std::string text : {"while dangling", "and again"}) {
            writeFile(folder / "sub/link", text);
            QVERIFY(fs::is_symlink(folder / "sub/link"));
            QCOMPARE(readFile(folder / "real"), text);
        }
    }

    void usesAPipeWithoutReplacingIt() {
        const ScratchFolder folder;
        QCOMPARE(mkfifo((folder / "pipe").c_str(), 0600), 0);
        const std::string bytes(300'000, 'x');
        requireWritable(folder / "pipe");
        const std::jthread writer([&] { writeFile(folder / "pipe", bytes); });
        QVERIFY(readFile(folder / "pipe") == bytes);
        QVERIFY(fs::is_fifo(folder / "pipe"));
    }

    void addsToARedirectedDescriptor() {
        const ScratchFolder folder;
        writeFile(folder / "log", "before ");
        const int descriptor = open((folder / "log").c_str(), O_WRONLY | O_APPEND);
        writeFile(fmt::format("/dev/fd/{}", descriptor), "after");
        close(descriptor);
        QCOMPARE(readFile(folder / "log"), "before after");
    }

    void aFailedWriteLeavesTheOldFile() {
        const ScratchFolder folder;
        writeFile(folder / "file", "old");
        QString message;
        {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit small{.rlim_cur = 10, .rlim_max = usual.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &usual);
                std::signal(SIGXFSZ, handler);
            });
            message = errorOf([&] { writeFile(folder / "file", std::string(100, 'x')); });
        }
        VERIFY_CONTAINS(message, "file': File too large");
        QCOMPARE(readFile(folder / "file"), "old");
        QCOMPARE(folder.entries(), 1);
    }

    void aKillInTheMiddleOfAWriteLeavesTheOldFile() {
        const ScratchFolder folder;
        writeFile(folder / "file", "old");
        const pid_t child = fork();
        if (child == 0) {
            // The size limit places the kill after the tenth byte.
            const rlimit small{.rlim_cur = 10, .rlim_max = 10};
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            setrlimit(RLIMIT_FSIZE, &small);
            errorOf([&] { writeFile(folder / "file", std::string(100, 'x')); });
            _exit(0);
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        QCOMPARE(readFile(folder / "file"), "old");
        writeFile(folder / "file", "new");
        QCOMPARE(readFile(folder / "file"), "new");
    }

    void respectsAReadOnlyFile() {
        if (geteuid() == 0)
            QSKIP("No file is read-only for root.");
        const ScratchFolder folder;
        writeFile(folder / "file", "old");
        fs::permissions(folder / "file", fs::perms::owner_read);
        VERIFY_CONTAINS(errorOf([&] { writeFile(folder / "file", "new"); }), "Permission denied");
        QCOMPARE(readFile(folder / "file"), "old");
    }

    void errorsNameTheFileAndTheCause() {
        const ScratchFolder folder;
        fs::create_symlink("loop", folder / "loop");
        VERIFY_CONTAINS(errorOf([&] { readFile(folder / "gone"); }), "gone': No such file");
        VERIFY_CONTAINS(errorOf([&] { readFile(folder.path()); }), "Is a directory");
        VERIFY_CONTAINS(errorOf([&] { requireWritable(folder.path()); }), "Is a directory");
        VERIFY_CONTAINS(errorOf([&] { requireWritable(folder / "a/b"); }),
                        "a/b': its folder does not exist");
        VERIFY_CONTAINS(errorOf([&] { requireWritable(folder / "loop"); }), "symbolic links");
        VERIFY_CONTAINS(errorOf([&] { requireWritable(folder / std::string(300, 'x')); }),
                        "too long");
    }
};

EVOFILTER_TEST(FilesTest)

} // namespace evofilter::test

#include "files_test.moc"

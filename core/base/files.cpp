// Whole-file reads, and writes that never leave a file half written.
#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <random>
#include <set>
#include <tuple>

namespace evofilter {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code) {
    throw std::system_error(code, std::generic_category());
}

/// Turns the failure of a system call into an exception.
auto checked(auto result) {
    if (result < 0)
        fail(errno);
    return result;
}

/// Repeats a system call that a signal interrupted.
auto uninterrupted(auto call) {
    auto result = call();
    while (result < 0 && errno == EINTR)
        result = call();
    return checked(result);
}

class File {
public:
    File(const fs::path& path, int flags)
        : descriptor_(uninterrupted([&] { return open(path.c_str(), flags | O_CLOEXEC, 0666); })) {}
    explicit File(int descriptor) : descriptor_(descriptor) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { close(descriptor_); }

    [[nodiscard]] int descriptor() const { return descriptor_; }

    /// A pipe has no size, so the size is only a first guess.
    [[nodiscard]] std::string readAll() const {
        struct stat status{};
        checked(fstat(descriptor_, &status));
        std::string bytes(status.st_size + 1, '\0');
        std::size_t size = 0;
        while (const auto count = uninterrupted(
                   [&] { return read(descriptor_, &bytes[size], bytes.size() - size); })) {
            size += count;
            if (size == bytes.size())
                bytes.resize(2 * size);
        }
        bytes.resize(size);
        return bytes;
    }

    void writeAll(std::string_view bytes) const {
        while (!bytes.empty())
            bytes.remove_prefix(
                uninterrupted([&] { return write(descriptor_, bytes.data(), bytes.size()); }));
    }

private:
    int descriptor_;
};

constexpr std::string_view temporaryPrefix = ".evofilter-";

/// Removes what saves that were killed have left in a folder, the first time that it is written to.
void sweep(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> swept;
    if (const std::scoped_lock lock(mutex); !swept.insert(folder).second)
        return;
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (const fs::path& path : fs::directory_iterator(folder, error))
        if (path.filename().string().starts_with(temporaryPrefix) && path.extension() == ".tmp" &&
            fs::last_write_time(path, error) < longAgo)
            fs::remove(path, error);
}

/// A new file beside `destination`, which either takes its place or is removed. Where the file
/// system allows, it has no name until it is whole, so that not even a kill leaves it behind.
class Replacement {
public:
    explicit Replacement(fs::path destination)
        : destination_(std::move(destination)),
          path_(destination_.parent_path() /
                fmt::format("{}{}-{:08x}.tmp", temporaryPrefix, getpid(), std::random_device()())),
          unnamed_(openUnnamed(path_.parent_path())),
          file_(unnamed_ >= 0 ? File(unnamed_) : File(path_, O_WRONLY | O_CREAT | O_EXCL)) {
        sweep(path_.parent_path());
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { unlink(path_.c_str()); }

    void commit(std::string_view bytes) const {
        if (struct stat old{}; stat(destination_.c_str(), &old) == 0) {
            // Only root may give a file away, and some file systems have neither owners nor modes.
            std::ignore = fchown(file_.descriptor(), old.st_uid, old.st_gid);
            std::ignore = fchmod(file_.descriptor(), old.st_mode & 07777);
        }
        file_.writeAll(bytes);
        checked(fsync(file_.descriptor()));
        if (unnamed_ >= 0)
            checked(linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", unnamed_).c_str(), AT_FDCWD,
                           path_.c_str(), AT_SYMLINK_FOLLOW));
        fs::rename(path_, destination_);
    }

private:
    /// Negative where there can be no such file, or it could never be given a name.
    static int openUnnamed(const fs::path& folder) {
        return access("/proc/self/fd", X_OK) == 0
                   ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                   : -1;
    }

    fs::path destination_;
    fs::path path_;
    int unnamed_;
    File file_;
};

struct Destination {
    fs::path path;
    /// A device, a pipe or an open descriptor such as /dev/stdout: written to, never replaced.
    bool isStream = false;
};

/// Follows links, also to a file that does not exist yet, and checks what is there.
Destination destinationOf(const fs::path& given) {
    const fs::file_status status = fs::status(given); // Throws if the links form a loop.
    if (fs::is_directory(status) || !given.has_filename())
        fail(given.empty() ? ENOENT : EISDIR);
    // Renaming would get past a read-only file's protection.
    if (fs::exists(status))
        checked(access(given.c_str(), W_OK));
    if (fs::is_other(status))
        return {.path = given, .isStream = true};

    fs::path path = fs::absolute(given);
    while (fs::is_symlink(path)) {
        const fs::path folder = fs::canonical(path.parent_path());
        if (folder.string().starts_with("/proc/"))
            return {.path = path, .isStream = true};
        path = folder / fs::read_symlink(path);
    }
    return {.path = path};
}

/// Runs `work`, and words its failure for the user.
auto explained(std::string_view verb, const fs::path& path, auto work) {
    try {
        return work();
    } catch (const std::system_error& error) {
        const bool noFolder = verb == "write" && error.code().value() == ENOENT;
        throw Error("Cannot {} '{}': {}.", verb, path.string(),
                    noFolder ? "its folder does not exist" : error.code().message());
    }
}

} // namespace

std::string readFile(const fs::path& path) {
    return explained("read", path, [&] { return File(path, O_RDONLY).readAll(); });
}

void writeFile(const fs::path& path, std::string_view bytes) {
    explained("write", path, [&] {
        const Destination destination = destinationOf(path);
        if (destination.isStream)
            File(destination.path, O_WRONLY | O_APPEND).writeAll(bytes);
        else
            Replacement(destination.path).commit(bytes);
    });
}

void requireWritable(const fs::path& path) {
    explained("write", path, [&] {
        if (const Destination destination = destinationOf(path); !destination.isStream)
            const Replacement trial(destination.path);
    });
}

std::string extensionOf(const fs::path& path) {
    return path.has_extension() ? lowerCase(path.extension().string().substr(1)) : "";
}

} // namespace evofilter

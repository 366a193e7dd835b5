// Results go to standard output; messages and progress go to standard error.
#include "app/cli/terminal.h"

#include "core/base/error.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace evofilter::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1B[K";

bool put(std::FILE* stream, std::string_view text) noexcept {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

bool isCapableTerminal() {
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

int terminalWidth() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

void printResult(std::string_view text) {
    if (!put(stdout, text))
        throw Error("Cannot write to standard output: {}.", std::generic_category().message(errno));
}

void printMessage(std::string_view line) noexcept {
    put(stderr, line);
    put(stderr, "\n");
}

void printError(const std::exception& error) noexcept {
    put(stderr, "evofilter-cli: ");
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    printMessage(outOfMemory ? "There is not enough memory." : error.what());
}

ProgressBar::ProgressBar() : onTerminal_(isCapableTerminal()) {}

bool ProgressBar::due() const {
    using namespace std::chrono_literals;
    return onTerminal_ && (!drawn_ || std::chrono::steady_clock::now() - lastDraw_ >= 50ms);
}

void ProgressBar::draw(double share, std::string_view status) {
    if (!onTerminal_)
        return;
    constexpr int cells = 20;
    const std::string filled(static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * cells), '#');
    const std::string line = fmt::format("[{:-<{}}] {}", filled, cells, status);
    put(stderr, fmt::format("{}{:.{}}", eraseLine, line, terminalWidth() - 1));
    drawn_ = true;
    lastDraw_ = std::chrono::steady_clock::now();
}

void ProgressBar::erase() noexcept {
    if (std::exchange(drawn_, false))
        put(stderr, eraseLine);
}

} // namespace evofilter::cli

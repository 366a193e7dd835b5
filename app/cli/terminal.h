// Results go to standard output; messages and progress go to standard error.
#pragma once

#include <chrono>
#include <exception>
#include <string>
#include <string_view>

namespace evofilter::cli {

/// Throws an Error if the text cannot be written.
void printResult(std::string_view text);

/// Adds the line break. Never fails, so that a closed terminal cannot cost a result.
void printMessage(std::string_view line) noexcept;
void printError(const std::exception& error) noexcept;

/// One line that is redrawn in place and erased at the end. Silent unless on a terminal.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    /// Whether a new line would be seen. Cheap enough to ask in every generation.
    [[nodiscard]] bool due() const;
    /// `share` runs from 0 to 1. `status` is ASCII, and is cut to the terminal's width.
    void draw(double share, std::string_view status);
    /// Makes room for other output.
    void erase() noexcept;

private:
    bool onTerminal_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point lastDraw_;
};

} // namespace evofilter::cli

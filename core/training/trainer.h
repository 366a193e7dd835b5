// One run of evolution, a generation at a time. The window and the CLI both drive it.
#pragma once

#include "core/fitness/engine.h"
#include "core/image/image.h"
#include "core/learn/population.h"
#include "core/learn/progress.h"
#include "core/settings/settings.h"

namespace evofilter {

/// Not thread-safe: one thread owns it, and others only trigger its stop token.
class Trainer {
public:
    /// Checks the pairs and the settings, fits the least-squares mask and hands the pixels to the
    /// engine. Throws an Error for bad input, and Cancelled when stopped. With `from`, the run
    /// continues from that filter, which also decides whatever the settings leave to `auto`.
    Trainer(std::vector<ImagePair> pairs, const Settings& settings, const Engine& engine,
            const std::stop_token& stop = {}, const std::optional<Filter>& from = {});
    ~Trainer();

    /// Runs one generation. Returns false, with nothing changed, once the run has ended or when it
    /// is stopped. After an Error from the engine, best() and finish() still work.
    bool step(const std::stop_token& stop = {});

    [[nodiscard]] const Progress& progress() const;

    /// What has been chosen for the user. Result::notes begins with these.
    [[nodiscard]] const std::vector<std::string>& notes() const;

    /// The best filter so far; before the first generation, the start.
    [[nodiscard]] Filter best() const;

    /// The last generation with up to `leaders` masks. It takes a pass over all candidates, and is
    /// empty before the first step and after one that was cut short.
    [[nodiscard]] Population population(std::size_t leaders) const;

    /// Confirms the winner and measures its scores on all pixels, without the engine. Throws
    /// Cancelled if `abandon` is triggered.
    [[nodiscard]] Result finish(const std::stop_token& abandon = {});

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

/// Throws the Error that the Trainer would, such as for two sizes, without reading any pixels.
void requireTrainable(const ImagePair& pair);

} // namespace evofilter

// What `train` learns from: its files, folders, weights and region, or a project, made into pairs.
#pragma once

#include "core/project/project.h"

#include <optional>
#include <stop_token>

namespace evofilter::cli {

struct InputOptions {
    /// A source, its target, the next source, and so on. Two folders stand for their pairs.
    std::vector<std::string> images{};
    /// One image for all the pairs of its size, one for each pair, or a folder.
    std::vector<std::string> weights{};
    std::optional<cv::Rect> region{};
    bool align = false;
    /// A label map does not look like its source, so no shift can be measured between them.
    bool labels = false;
    /// Read from the only file in `images`, which it then stands for.
    std::optional<Project> project{};
};

class TrainInputs {
public:
    /// Finds the files, without reading them.
    explicit TrainInputs(InputOptions options);

    [[nodiscard]] std::vector<std::string> files() const;

    /// Pairs that the Trainer accepts.
    std::vector<ImagePair> read(const std::stop_token& stop);

    /// Sentences on what was left out or changed, and on pairs that do not line up.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    void findImages();
    void findWeights();
    void addWeights(std::vector<ImagePair>& pairs, const std::stop_token& stop);
    void checkAlignment(std::vector<ImagePair>& pairs, const std::stop_token& stop);

    InputOptions options_;
    std::vector<std::string> images_;
    /// One for each pair, and empty for a pair that has none; or else one for all.
    std::vector<std::string> weights_;
    std::vector<std::string> notes_;
};

} // namespace evofilter::cli

// Counts generations, and how many have passed since the loss last really fell.
#pragma once

namespace evofilter {

class Stall {
public:
    /// Takes this as the loss to beat from now on.
    void restart(double loss) {
        lossAtLastGain_ = loss;
        lastGain_ = generation_;
    }

    /// Ends a generation. A smaller relative fall than `leastGain` does not count.
    void advance(double loss, double leastGain) {
        ++generation_;
        if (loss < lossAtLastGain_ * (1 - leastGain))
            restart(loss);
    }

    [[nodiscard]] int generation() const { return generation_; }
    /// Whether it has just lasted another so many generations.
    [[nodiscard]] bool lastedAnother(int generations) const {
        return length() > 0 && length() % generations == 0;
    }
    /// A patience of 0 never runs out.
    [[nodiscard]] bool outlasts(int patience) const { return patience > 0 && length() >= patience; }

private:
    [[nodiscard]] int length() const { return generation_ - lastGain_; }

    int generation_ = 0;
    int lastGain_ = 0;
    double lossAtLastGain_ = 0;
};

} // namespace evofilter

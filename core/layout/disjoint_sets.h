// Union-find, for merging pixels and segments.
#pragma once

#include <numeric>
#include <vector>

namespace evofilter {

class DisjointSets {
public:
    explicit DisjointSets(int count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int rootOf(int member) {
        while (parents_[member] != member)
            member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    /// Both are roots, and `root` stays one.
    void join(int root, int other) { parents_[other] = root; }

    /// Writes each member's set, numbered in the order in which they appear. Returns how many.
    int number(int* sets) {
        std::vector numbers(parents_.size(), -1);
        int count = 0;
        for (int member = 0; member < std::ssize(parents_); ++member) {
            int& number = numbers[rootOf(member)];
            sets[member] = number = number < 0 ? count++ : number;
        }
        return count;
    }

private:
    std::vector<int> parents_;
};

} // namespace evofilter

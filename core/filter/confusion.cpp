// How a classifier's answers compare with the labels.
#include "core/filter/confusion.h"

#include <numeric>

namespace evofilter {
namespace {

double meanOf(const Confusion& confusion, double (Confusion::*score)(int) const) {
    double sum = 0;
    int count = 0;
    for (int number = 0; number < confusion.classes(); ++number) {
        sum += (confusion.*score)(number);
        count += confusion.labelled(number) > 0 ? 1 : 0;
    }
    return count > 0 ? sum / count : 0;
}

} // namespace

double Confusion::labelled(int number) const {
    return std::reduce(counts[number].begin(), counts[number].end());
}

double Confusion::predicted(int number) const {
    double sum = 0;
    for (const std::vector<double>& row : counts)
        sum += row[number];
    return sum;
}

double Confusion::accuracy() const {
    double hits = 0;
    double all = 0;
    for (int number = 0; number < classes(); ++number) {
        hits += counts[number][number];
        all += labelled(number);
    }
    return all > 0 ? hits / all : 0;
}

double Confusion::f1(int number) const {
    return f1Of(counts[number][number], labelled(number), predicted(number));
}

double Confusion::iou(int number) const {
    return f1(number) / (2 - f1(number));
}

double Confusion::meanF1() const {
    return meanOf(*this, &Confusion::f1);
}

double Confusion::meanIou() const {
    return meanOf(*this, &Confusion::iou);
}

} // namespace evofilter

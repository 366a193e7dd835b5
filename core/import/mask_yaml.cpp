// The arguments of cv::filter2D in YAML. cv::FileStorage is not used to read them, since it bounds
// neither its recursion nor the memory that a matrix claims.
#include "core/import/mask_yaml.h"

#include "core/base/text.h"
#include "core/import/number_table.h"

#include <algorithm>
#include <map>

namespace evofilter {
namespace {

/// By "key", or by "matrix.key" for a key that is indented.
using Fields = std::map<std::string, std::string, std::less<>>;

Fields fieldsOf(std::string_view text) {
    Fields fields;
    std::string parent;
    std::string* value = nullptr;
    bool inMatrix = false;
    for (std::string_view line : splitAt(text, "\r\n")) {
        line = trimmed(line.substr(0, line.find('#')));
        if (const auto colon = line.find(':'); colon != std::string_view::npos) {
            const std::string key(trimmed(line.substr(0, colon)));
            inMatrix &= key == "rows" || key == "cols" || key == "dt" || key == "data";
            const auto [field, isNew] =
                fields.emplace(inMatrix ? fmt::format("{}.{}", parent, key) : key,
                               trimmed(line.substr(colon + 1)));
            value = &field->second;
            if (!isNew)
                throw Error("It has '{:.40}' twice.", key);
            if (*value == "!!opencv-matrix") {
                parent = key;
                inMatrix = true;
            }
        } else if (value != nullptr && value->starts_with('[') && !value->ends_with(']')) {
            value->append(" ").append(line);
        }
    }
    return fields;
}

std::string kernelName(const Fields& fields) {
    std::vector<std::string> matrices;
    for (const auto& [key, value] : fields)
        if (value == "!!opencv-matrix")
            matrices.push_back(key);
    if (matrices.empty())
        throw Error("Of OpenCV's formats only YAML can be opened. Save the matrix as .yml.");
    if (matrices.size() > 1 && std::ranges::count(matrices, "kernel") == 0)
        throw Error("It has {} matrices, and none is named 'kernel'.", matrices.size());
    return matrices.size() > 1 ? "kernel" : matrices.front();
}

/// Of a single number, or of a list in brackets.
std::vector<double> numbersAt(const Fields& fields, const std::string& key) {
    const auto field = fields.find(key);
    if (field == fields.end())
        throw Error("'{:.40}' is missing.", key);
    std::string_view list = field->second;
    if (list.starts_with('[') && !list.ends_with(']'))
        throw Error("'{:.40}' is cut short.", key);
    if (list.starts_with('['))
        list = list.substr(1, list.size() - 2);
    std::vector<double> numbers;
    for (const std::string_view cell : splitAt(list, ","))
        numbers.push_back(parseNumberFor(key, cell));
    return numbers;
}

double numberAt(const Fields& fields, const std::string& key) {
    const std::vector<double> numbers = numbersAt(fields, key);
    if (numbers.size() != 1)
        throw Error("'{:.40}' must be one number.", key);
    return numbers.front();
}

Mask kernelOf(const Fields& fields) {
    const std::string name = kernelName(fields);
    Mask mask{.weights = numbersAt(fields, name + ".data"),
              .bias = fields.contains("delta") ? numberAt(fields, "delta") : 0};
    const double rows = numberAt(fields, name + ".rows");
    const double columns = numberAt(fields, name + ".cols");
    const auto isCount = [](double side) { return side >= 1 && side == std::floor(side); };
    if (!isCount(rows) || !isCount(columns) ||
        rows * columns != static_cast<double>(mask.weights.size()))
        throw Error("The matrix has {} numbers, which do not make {} rows of {}.",
                    mask.weights.size(), rows, columns);
    mask.size = checkedMaskSize(static_cast<std::size_t>(columns), static_cast<std::size_t>(rows));
    if (fields.contains("anchor")) {
        const std::vector<double> anchor = numbersAt(fields, "anchor");
        if (anchor != std::vector{-1.0, -1.0} &&
            anchor != std::vector{(columns - 1) / 2, (rows - 1) / 2})
            throw Error("The anchor must be at the centre. Add zeros on one side of the matrix.");
    }
    return mask;
}

Border borderOf(double type) {
    const auto* found = std::ranges::find(openCvBorders, type);
    if (found == openCvBorders.end())
        throw Error("'borderType' must be from 0 to 4, not {}.", type);
    return static_cast<Border>(found - openCvBorders.begin());
}

} // namespace

MaskText parseMaskYaml(std::string_view text) {
    MaskText result = parseMaskComments(text);
    const Fields fields = fieldsOf(withoutByteOrderMark(text));
    if (fields.contains("borderType")) {
        // Our export has the default in the place of wrap.
        const Border border = borderOf(numberAt(fields, "borderType"));
        if (result.border != Border::Wrap || border != Border::Reflect101)
            result.border = border;
    }

    // The kernel has the divisor and the change of scale in it; a mask's text has neither.
    double gain = 1;
    if (result.white)
        gain = result.white->back() / result.white->front();
    else if (result.depth)
        gain = nominalScale(result.depth->back()) / nominalScale(result.depth->front());
    Mask mask = kernelOf(fields);
    for (double& weight : mask.weights)
        weight = weight / gain * std::max(1, result.divisor);
    if (result.divisor > 0)
        mask.bias = mask.bias / gain * result.divisor;
    result.masks = {mask};
    result.names = {""};
    return result;
}

} // namespace evofilter

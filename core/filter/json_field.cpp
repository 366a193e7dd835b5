// Reads a JSON document field by field, and lays one out for people.
#include "core/filter/json_field.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

using Json = nlohmann::ordered_json;

std::string compact(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string indented(const Json& value, const std::string& indent) {
    if (value.is_primitive() || value.empty())
        return compact(value);
    const std::string inner = indent + "  ";
    std::vector<std::string> parts;
    for (const auto& item : value.items())
        parts.push_back((value.is_object() ? compact(item.key()) + ": " : "") +
                        indented(item.value(), inner));
    if (value.is_array() && value.front().is_primitive())
        return fmt::format("[{}]", fmt::join(parts, ", "));
    const std::string_view brackets = value.is_array() ? "[]" : "{}";
    return fmt::format("{}\n{}{}\n{}{}", brackets[0], inner, fmt::join(parts, ",\n" + inner),
                       indent, brackets[1]);
}

} // namespace

JsonField::JsonField(const Json& value, std::string place)
    : value_(&value), place_(std::move(place)) {}

bool JsonField::has(const std::string& key) const {
    return value_->contains(key);
}

JsonField JsonField::operator[](const std::string& key) const {
    if (!value_->is_object())
        refuse("an object");
    std::string place = place_.empty() ? key : fmt::format("{}.{}", place_, key);
    if (!has(key))
        throw Error("'{}' is missing.", place);
    return JsonField(value_->at(key), std::move(place));
}

std::vector<std::string> JsonField::keys() const {
    if (!value_->is_object())
        refuse("an object");
    std::vector<std::string> keys;
    for (const auto& item : value_->items())
        keys.push_back(item.key());
    return keys;
}

std::vector<JsonField> JsonField::items() const {
    if (!value_->is_array())
        refuse("a list");
    std::vector<JsonField> items;
    for (const Json& item : *value_)
        items.emplace_back(item, fmt::format("{}[{}]", place_, items.size()));
    return items;
}

bool JsonField::isNull() const {
    return value_->is_null();
}

bool JsonField::truth() const {
    if (!value_->is_boolean())
        refuse("true or false");
    return value_->get<bool>();
}

double JsonField::number() const {
    if (!value_->is_number())
        refuse("a number");
    return value_->get<double>();
}

std::string JsonField::text() const {
    if (!value_->is_string())
        refuse("a string");
    return value_->get<std::string>();
}

std::map<std::string, std::string> JsonField::texts() const {
    std::map<std::string, std::string> texts;
    for (const std::string& key : keys())
        texts[key] = (*this)[key].text();
    return texts;
}

void JsonField::refuse(std::string_view expected) const {
    std::string found = "an object";
    if (value_->is_array())
        found = fmt::format("a list of {}", value_->size());
    else if (value_->is_primitive())
        found = compact(*value_);
    throw Error("'{}' must be {}, not {:.60}.", place_, expected, found);
}

double readFloat(const JsonField& field) {
    if (std::abs(field.number()) > std::numeric_limits<float>::max())
        field.refuse("within the range of a 32-bit float");
    return field.number();
}

double readWhole(const JsonField& field, std::int64_t lowest, std::int64_t highest) {
    const double value = field.number();
    if (value != std::floor(value) || value < static_cast<double>(lowest) ||
        value > static_cast<double>(highest))
        field.refuse(fmt::format("a whole number from {} to {}", lowest, highest));
    return value;
}

void requireFormat(const JsonField& root, std::string_view kind, std::string_view format,
                   int newest) {
    if (!root.has("format") || root["format"].text() != format)
        throw Error(R"(it is not a {} file, which has "format": "{}".)", kind, format);
    const double version = root["version"].number();
    if (version < 1 || version != std::floor(version))
        root["version"].refuse("a whole number from 1");
    if (version > newest)
        throw Error("it is from a newer evofilter (file version {}; this program reads up to {}). "
                    "Update evofilter to use it.",
                    version, newest);
}

Json parseJson(std::string_view text) {
    // Copying a document recurses, so its depth is bounded here.
    const auto limitDepth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth > 64)
            throw Error("it is nested too deeply.");
        return true;
    };
    try {
        return Json::parse(text, limitDepth);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size())
            throw Error("it is empty or cut short.");
        const auto before = text.substr(0, error.byte - 1);
        throw Error("it is not valid JSON (line {}, column {}).",
                    std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
    } catch (const Json::out_of_range&) {
        throw Error("it holds a number that is too large.");
    }
}

std::string formatJson(const Json& document) {
    return indented(document, "") + '\n';
}

} // namespace evofilter

// Reads a JSON document field by field, so that every error says which field is wrong and how.
#pragma once

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/text.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace evofilter {

/// A value and its place, such as `masks[0].bias`. The document must outlive it.
/// Each accessor throws an Error if the value is not of its kind.
class JsonField {
public:
    explicit JsonField(const nlohmann::ordered_json& value, std::string place = {});

    [[nodiscard]] bool has(const std::string& key) const;
    [[nodiscard]] JsonField operator[](const std::string& key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::vector<JsonField> items() const;

    [[nodiscard]] bool isNull() const;
    [[nodiscard]] bool truth() const;
    /// Always finite.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    /// Of an object whose values are all strings.
    [[nodiscard]] std::map<std::string, std::string> texts() const;

    template <Named Enum>
    [[nodiscard]] Enum choice() const {
        const auto value = fromName<Enum>(text());
        if (!value)
            refuse(alternatives(names(Enum{})));
        return *value;
    }

    /// Throws "'place' must be `expected`, not ...".
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const nlohmann::ordered_json* value_;
    std::string place_;
};

/// Filters are applied in FP32, so a larger number, which would become infinite, is refused.
double readFloat(const JsonField& field);

double readWhole(const JsonField& field, std::int64_t lowest, std::int64_t highest);

/// Throws an Error unless the document has this "format", and a "version" up to `newest`.
/// `kind` is what messages call such a file.
void requireFormat(const JsonField& root, std::string_view kind, std::string_view format,
                   int newest);

/// Throws an Error that gives the line and column of a fault.
nlohmann::ordered_json parseJson(std::string_view text);

/// Indented, with each list of plain values on one line. Numbers read back exactly.
std::string formatJson(const nlohmann::ordered_json& document);

} // namespace evofilter

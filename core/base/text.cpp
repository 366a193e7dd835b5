// Small helpers for text that users type or read.
#include "core/base/text.h"

namespace evofilter {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const auto first = text.find_first_not_of(space);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(space) + 1 - first);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t first = 0, end = 0; first < text.size(); first = end + 1) {
        end = std::min(text.find_first_of(", \t\r\n", first), text.size());
        if (end > first)
            words.emplace_back(text.substr(first, end - first));
    }
    return words;
}

} // namespace evofilter

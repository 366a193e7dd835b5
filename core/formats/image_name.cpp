// A file's name, and the words in brackets after it that choose what of the file is the image.
#include "core/formats/image_name.h"

#include "core/base/text.h"

#include <sstream>

namespace evofilter {

std::filesystem::path fileOf(const std::filesystem::path& name) {
    const std::string& text = name.native();
    std::error_code unreadable;
    return text.ends_with(']') && !exists(name, unreadable) ? text.substr(0, text.rfind('['))
                                                            : text;
}

ImageName parseImageName(const std::filesystem::path& name) {
    ImageName parsed{.file = fileOf(name)};
    parsed.choice = name.native().substr(parsed.file.native().size());
    std::istringstream words(
        parsed.choice.empty() ? "" : parsed.choice.substr(1, parsed.choice.size() - 2));
    for (std::string word; std::getline(words, word, ',');) {
        const std::size_t equals = word.find('=');
        const std::string key = lowerCase(trimmed(word.substr(0, equals)));
        const std::string value(trimmed(word.substr(equals + 1)));
        const int number = parseNumber<int>(value).value_or(0);
        if (equals == std::string::npos) // as in [SCI,2], a part may have a comma
            parsed.part = parsed.part.empty() ? value : parsed.part + ',' + value;
        else if ((key == "page" || key == "band") && number > 0)
            (key == "page" ? parsed.page : parsed.band) = number;
        else if (key == "alpha" && lowerCase(value) == "band")
            parsed.alphaIsBand = true;
        else
            throw UsageError("'{}' in '{}' is none of page=N, band=N and alpha=band, where N "
                             "counts from 1.",
                             word, name.string());
    }
    return parsed;
}

} // namespace evofilter

// Stacks: images of several pages, such as a microscope's slices and frames.
#include "core/image/pages.h"

namespace evofilter {

Image firstPage(Image image) {
    image.laterPages.reset();
    return image;
}

std::vector<Image> pagesOf(Image image) {
    std::vector pages = image.laterPages ? *image.laterPages : std::vector<Image>();
    for (Image& page : pages)
        page.name = image.name;
    pages.insert(pages.begin(), firstPage(std::move(image)));
    return pages;
}

Image stackOf(std::vector<Image> pages) {
    Image stack = pages.front();
    pages.erase(pages.begin());
    if (!pages.empty())
        stack.laterPages = std::make_shared<const std::vector<Image>>(std::move(pages));
    return stack;
}

Image withEachPage(const Image& image, const std::function<Image(const Image&)>& change) {
    std::vector<Image> pages = pagesOf(image);
    for (Image& page : pages)
        page = change(page);
    return stackOf(std::move(pages));
}

} // namespace evofilter

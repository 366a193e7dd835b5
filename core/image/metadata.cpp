// What an image's file says beside its samples.
#include "core/image/metadata.h"

namespace evofilter {

const Metadata& metadataOf(const Image& image) {
    static const Metadata none;
    return image.metadata ? *image.metadata : none;
}

Image withMetadata(Image image, Metadata metadata) {
    image.metadata = std::make_shared<const Metadata>(std::move(metadata));
    return image;
}

} // namespace evofilter

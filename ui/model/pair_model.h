// The source and the target, and their loading. A load that fails leaves the old image in place.
#pragma once

#include "core/image/display.h"
#include "ui/support/job_queue.h"

#include <array>

class QMimeData;

namespace evofilter {
struct Example;
}

namespace evofilter::ui {

enum class Role : std::uint8_t { Source, Target };
inline constexpr std::array roles{Role::Source, Role::Target};

/// Whether a drop or the clipboard holds a picture or names files.
bool offersImages(const QMimeData& data);

class PairModel : public QObject {
    Q_OBJECT

public:
    PairModel();

    void open(Role role, const QString& path);
    /// Takes a drop or a paste. Two files become the source and the target, whatever the role.
    void open(Role role, const QMimeData& data);
    void open(const Example& example);
    void paste(Role role);
    void swap();

    [[nodiscard]] const Image& image(Role role) const { return slot(role).content.image; }
    [[nodiscard]] DisplayRange range(Role role) const { return slot(role).content.range; }
    [[nodiscard]] ImagePair pair() const { return {image(Role::Source), image(Role::Target)}; }
    /// Null unless the pair is a built-in one.
    [[nodiscard]] const Example* example() const;

    [[nodiscard]] bool loading(Role role) const { return slot(role).jobs.busy(); }
    [[nodiscard]] bool loading() const { return loading(Role::Source) || loading(Role::Target); }
    /// Both images are there, and neither is about to be replaced.
    [[nodiscard]] bool complete() const;
    /// Why a complete pair cannot be trained on; otherwise empty.
    [[nodiscard]] QString mismatch() const;
    /// Whether `other` shares its pixels with this pair.
    [[nodiscard]] bool holds(const ImagePair& other) const;
    /// Where an image goes when the user has not said: the target only if it alone is missing.
    [[nodiscard]] Role nextRole() const;

signals:
    void loadStarted();
    /// A load has begun or ended.
    void stateChanged();
    void imageChanged();
    void failed(const QString& message);

private:
    struct Content {
        Image image{};
        DisplayRange range{};
        const Example* example = nullptr;
    };
    struct Slot {
        Content content;
        DisposableJobQueue jobs;
    };

    void load(Role role, std::function<Image()> read, const Example* example = nullptr);
    [[nodiscard]] Slot& slot(Role role) { return slots_[static_cast<std::size_t>(role)]; }
    [[nodiscard]] const Slot& slot(Role role) const {
        return slots_[static_cast<std::size_t>(role)];
    }

    std::array<Slot, roles.size()> slots_;
};

} // namespace evofilter::ui

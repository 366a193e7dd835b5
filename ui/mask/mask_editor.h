// The edits that can be made to the shown filter's masks. It has no widgets.
#pragma once

#include "core/import/mask_text.h"

#include <QObject>
#include <QPoint>

namespace evofilter::ui {

class FilterEditor;
class Workspace;

/// As it is written. With derived channels, that of all the masks for the same output together.
double shownBias(const Filter& filter, int mask);

/// `mask` is an index into the shown filter's masks. What cannot be done is refused with its cause.
class MaskEditor : public QObject {
    Q_OBJECT

public:
    MaskEditor(Workspace& workspace, FilterEditor& editor);

    void setWeight(int mask, QPoint cell, const QString& text);
    void setBias(int mask, const QString& text);
    /// With no mask shown, makes one for the current pairs.
    void paste(int mask);
    void copy(int mask);

private:
    void pasteInto(const Filter& filter, int mask, const MaskText& text);

    Workspace& workspace_;
    FilterEditor& editor_;
};

} // namespace evofilter::ui

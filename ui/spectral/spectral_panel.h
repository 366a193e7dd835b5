// The spectrum and the virtual dimension, side by side. It is hidden unless the source is a cube.
#pragma once

#include "ui/spectral/cube_analyser.h"

#include <QWidget>

namespace evofilter::ui {

class Inspection;
class PairModel;
class SettingsForm;

class SpectralPanel : public QWidget {
    Q_OBJECT

public:
    SpectralPanel(const PairModel& pair, const Inspection& inspection, SettingsForm& form);

private:
    CubeAnalyser analyser_;
};

} // namespace evofilter::ui

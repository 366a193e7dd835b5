// The spectrum under the pointer, over the cube's mean spectrum.
#pragma once

#include "ui/widgets/card.h"

#include <optional>

class QCustomPlot;

namespace evofilter::ui {

class CubeAnalyser;

class SpectrumCard : public Card {
    Q_OBJECT

public:
    explicit SpectrumCard(const CubeAnalyser& analyser);

    void setPixel(std::optional<QPoint> pixel);
    /// The pixel's values, or NaN, at each band's wavelength or number. Empty without a pixel.
    [[nodiscard]] QList<QPointF> spectrum() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void draw();

    const CubeAnalyser& analyser_;
    std::optional<QPoint> pixel_;
    QCustomPlot* plot_;
};

} // namespace evofilter::ui

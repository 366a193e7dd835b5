// The spectrum under the pointer, over the cube's mean spectrum.
#include "ui/spectral/spectrum_card.h"

#include "core/image/metadata.h"
#include "ui/scenes/readings.h"
#include "ui/spectral/cube_analyser.h"
#include "ui/support/theme.h"
#include "ui/widgets/log_plot.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

enum Graph : std::uint8_t { MeanGraph, PixelGraph };

bool hasWavelengths(const Image& cube) {
    const std::vector<Band>& bands = metadataOf(cube).bands;
    return !bands.empty() &&
           std::ranges::all_of(bands, [](const Band& band) { return band.wavelength > 0; });
}

QList<double> placesOf(const Image& cube) {
    const bool known = hasWavelengths(cube);
    QList<double> places;
    for (int band = 0; band < cube.channels(); ++band)
        places << (known ? metadataOf(cube).bands[band].wavelength : band + 1);
    return places;
}

QString describeAxis(const Image& cube) {
    if (!hasWavelengths(cube))
        return SpectrumCard::tr("by band");
    const QString unit = toQt(metadataOf(cube).wavelengthUnit).toLower();
    return unit.isEmpty() ? SpectrumCard::tr("by wavelength")
                          : SpectrumCard::tr("by wavelength in %1").arg(unit);
}

QList<double> spectrumAt(const Image& cube, QPoint pixel) {
    QList<double> values;
    for (const cv::Mat& plane : cube.planes) {
        const double value = sampleAt(plane, pixel);
        values << (std::isfinite(value) && value != metadataOf(cube).noData ? value : qQNaN());
    }
    return values;
}

/// Wide enough for most pixels, so that the axis seldom moves with the pointer.
QCPRange usualRange(const BandStatistics& statistics) {
    constexpr double deviations = 2.5;
    const std::size_t bands = statistics.bands.size();
    QCPRange range(statistics.means.front(), statistics.means.front());
    for (std::size_t i = 0; i < bands; ++i) {
        const double reach = deviations * std::sqrt(statistics.covariance[i * bands + i]);
        range.expand({statistics.means[i] - reach, statistics.means[i] + reach});
    }
    // Amounts of light are not negative, but for noise.
    if (const auto [least, most] = std::ranges::minmax(statistics.means); least > -most / 10)
        range.lower = std::max(range.lower, std::min(least, 0.0));
    return range;
}

} // namespace

SpectrumCard::SpectrumCard(const CubeAnalyser& analyser)
    : Card(tr("Spectrum")), analyser_(analyser), plot_(makeLogPlot()) {
    plot_->setToolTip(tr("The source's spectrum under the pointer, and in grey its mean spectrum"));
    plot_->yAxis->setScaleType(QCPAxis::stLinear);
    plot_->yAxis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    plot_->yAxis->ticker()->setTickCount(3);
    plot_->addGraph();
    plot_->addGraph();
    body().addWidget(plot_, 1);
    connect(&analyser, &CubeAnalyser::changed, this, &SpectrumCard::draw);
}

void SpectrumCard::setPixel(std::optional<QPoint> pixel) {
    if (std::exchange(pixel_, pixel) != pixel)
        draw();
}

QList<QPointF> SpectrumCard::spectrum() const {
    return pointsOf(*plot_->graph(PixelGraph));
}

void SpectrumCard::changeEvent(QEvent* event) {
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        draw();
}

void SpectrumCard::draw() {
    const Image& cube = analyser_.cube();
    if (cube.empty())
        return;
    const QList<double> places = placesOf(cube);
    const BandStatistics* statistics = analyser_.statistics();
    QList<double> means(places.size(), qQNaN());
    if (statistics != nullptr) {
        for (std::size_t i = 0; i < statistics->bands.size(); ++i)
            means[statistics->bands[i]] = statistics->means[i];
        plot_->yAxis->setRange(usualRange(*statistics));
    }
    plot_->graph(MeanGraph)->setData(places, means);
    plot_->graph(MeanGraph)->setPen(QPen(colours::muted));

    const bool pointed = pixel_ && cv::Rect({}, cube.size()).contains({pixel_->x(), pixel_->y()});
    QCPGraph& own = *plot_->graph(PixelGraph);
    own.setData(pointed ? places : QList<double>(),
                pointed ? spectrumAt(cube, *pixel_) : QList<double>());
    own.setPen(QPen(colours::accent, 1.5));
    own.rescaleValueAxis(statistics != nullptr);
    plot_->xAxis->setRange(std::ranges::min(places), std::ranges::max(places));

    setCaption((pointed ? tr("x %1, y %2").arg(pixel_->x()).arg(pixel_->y()) : tr("mean")) + " · " +
               describeAxis(cube));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace evofilter::ui

// The spectrum and the virtual dimension, side by side.
#include "ui/spectral/spectral_panel.h"

#include "ui/images/inspection.h"
#include "ui/model/pair_model.h"
#include "ui/settings/settings_form.h"
#include "ui/spectral/dimension_card.h"
#include "ui/spectral/spectrum_card.h"

#include <QBoxLayout>

namespace evofilter::ui {

SpectralPanel::SpectralPanel(const PairModel& pair, const Inspection& inspection,
                             SettingsForm& form) {
    auto* spectrum = new SpectrumCard(analyser_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(cardGap);
    row->addWidget(spectrum, 1);
    row->addWidget(new DimensionCard(analyser_), 1);
    hide();

    analyser_.setOptions(form.read().value_or(Settings()).channels);
    connect(&form, &SettingsForm::changed, this,
            [this](const Settings& settings) { analyser_.setOptions(settings.channels); });
    connect(&inspection, &Inspection::changed, spectrum,
            [spectrum, &inspection] { spectrum->setPixel(inspection.pixel()); });
    connect(&pair, &PairModel::stateChanged, this, [this, &pair] {
        const Image& source = pair.image(Role::Source);
        const bool isCube = source.channels() > 3;
        if (isCube == analyser_.cube().empty())
            setVisible(isCube);
        analyser_.setCube(isCube ? source : Image());
    });
}

} // namespace evofilter::ui

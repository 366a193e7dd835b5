// What every engine must get right. A suite derives from this and names its engines.
#pragma once

#include "core/fitness/engine.h"

#include <QObject>

#include <functional>

namespace evofilter::test {

using EngineFactory = std::function<std::unique_ptr<Engine>()>;

/// Each check runs once for every row of the global data, whose column "engine" is a factory.
class EngineChecks : public QObject {
    Q_OBJECT

private slots:
    void agreesWithOpenCv_data();
    void agreesWithOpenCv();
    void tellsApartNearlyEqualCandidates_data();
    void tellsApartNearlyEqualCandidates();
    void agreesOnSsim_data();
    void agreesOnSsim();
    void boundsTheSsimOfWildCandidates();
    void addsUpOverTileRanges_data() { addLosses(); }
    void addsUpOverTileRanges();
    void repeatsBitForBit_data() { addLosses(); }
    void repeatsBitForBit();
    void tellsApartCropsWithOneOrigin();
    void stopsWhenAsked();
    void trainsToTheTrueMask();

    void addsUpBandMoments_data();
    void addsUpBandMoments();
    void stopsAddingUpBands();

    void scoresPrograms_data();
    void scoresPrograms();
    void measuresProgramsOnUnclippedPixels();

    void scoresClassifiers_data();
    void scoresClassifiers();
    void sumsCuesLikeOnePixelAtATime();

    void mixesPlanes();
    void findsScalesAsOpenCvDoes_data();
    void findsScalesAsOpenCvDoes();
    void mapsTexture_data();
    void mapsTexture();
    void mapsEachTextureFeatureAlone();
    void findsTextureLevelsAtAnyDepth();
    void derivesTheSameInAnyBlock();
    void keepsChannelsBeyondTheEngine();

private:
    /// If not, the current engine must refuse it.
    [[nodiscard]] virtual bool takesSsim() const { return true; }
    static void addLosses();
};

} // namespace evofilter::test

Q_DECLARE_METATYPE(evofilter::test::EngineFactory)

// The best few candidates of a generation as thumbnails, and how far the population is spread.
#pragma once

#include "core/learn/population.h"

#include <QWidget>

namespace evofilter::ui {

class PopulationView : public QWidget {
    Q_OBJECT

public:
    PopulationView();

    void setPopulation(const Population& population);
    [[nodiscard]] const Population& population() const { return population_; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRect placeOf(std::size_t rank) const;

    Population population_;
};

} // namespace evofilter::ui

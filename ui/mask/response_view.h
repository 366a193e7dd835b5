// Paints a mask's frequency response: a map of its gains beside their radial profile.
#pragma once

#include "core/analysis/frequency_response.h"

#include <QWidget>

namespace evofilter::ui {

class ResponseView : public QWidget {
    Q_OBJECT

public:
    ResponseView();

    void setResponse(const FrequencyResponse& response);
    [[nodiscard]] const FrequencyResponse& response() const { return response_; }

    [[nodiscard]] QRect mapRect() const { return parts().map; }
    [[nodiscard]] QRect profileRect() const { return parts().profile; }
    /// The frequency and gain under the cursor; empty away from the two plots.
    [[nodiscard]] QString reading() const;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Parts {
        QRect map;
        QRect profile;
    };

    [[nodiscard]] Parts parts() const;
    [[nodiscard]] const RadialGain& gainAtCursor() const;
    void paintMap(QPainter& painter, const QRect& box) const;
    void paintProfile(QPainter& painter, const QRect& box) const;

    FrequencyResponse response_;
    /// The gain that has the full colour, and the top of the profile's axis.
    double top_ = 1;
    QPoint cursor_{-1, -1};
};

} // namespace evofilter::ui

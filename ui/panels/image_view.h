// Paints one picture as large as it fits, or says why there is none.
#pragma once

#include <QIcon>
#include <QImage>
#include <QWidget>

namespace evofilter::ui {

class ImageView : public QWidget {
    Q_OBJECT

public:
    ImageView();

    void setPicture(const QImage& picture);
    [[nodiscard]] const QImage& picture() const { return picture_; }

    /// Shown while there is no picture. With an icon, it is framed as a place to drop on.
    void setPlaceholder(const QString& text, const QIcon& icon = {});
    [[nodiscard]] const QString& placeholder() const { return placeholder_; }

    /// Written over the picture.
    void setNote(const QString& note);
    [[nodiscard]] const QString& note() const { return note_; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 100}; }

signals:
    void resized(QSize devicePixels);
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void paintPlaceholder(QPainter& painter) const;

    QImage picture_;
    QString placeholder_;
    QString note_;
    QIcon icon_;
};

} // namespace evofilter::ui

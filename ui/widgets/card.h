// The frame that every panel has: a title, a caption beside it, and a body below.
#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace evofilter::ui {

/// The room between cards, in pixels.
inline constexpr int cardGap = 8;

class Card : public QFrame {
    Q_OBJECT

public:
    explicit Card(const QString& title);

    void setTitle(const QString& title);
    void setCaption(const QString& caption);
    [[nodiscard]] QString caption() const;

    /// Goes to the right of the caption.
    void addToHeader(QWidget* widget);
    [[nodiscard]] QBoxLayout& body() { return *body_; }

private:
    QLabel* title_;
    QLabel* caption_;
    QBoxLayout* header_;
    QBoxLayout* body_;
};

/// A label of plain text with one of the style sheet's looks, such as "heading" or "muted".
QLabel* styledLabel(const QString& text, const char* look);

} // namespace evofilter::ui

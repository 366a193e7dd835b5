// A program's formula, coloured and wrapped, which is parsed as it is typed.
#pragma once

#include "core/program/program.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace evofilter::ui {

class FormulaField : public QPlainTextEdit {
    Q_OBJECT

public:
    FormulaField();

    /// Leaves the text as it was typed if that led to this program. It may be empty.
    void setProgram(const Program& program);
    void setChannelNames(const QStringList& names) { channels_ = names; }
    /// Writes out the last program that was set or typed, in place of whatever stands there.
    void tidy();

signals:
    /// With each change of the text that gives another program. It `amends` the last one unless
    /// Return was pressed or the field was left in between.
    void typed(const evofilter::Program& program, bool amends);
    /// The parser's message, or nothing once the text is sound.
    void problemChanged(const QString& problem);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void parse();
    void showProblem(const QString& problem);

    Program program_;
    QStringList channels_;
    bool sound_ = true;
    bool amending_ = false;
    /// To tell a change of the text from one of its colours.
    QString text_;
    QSyntaxHighlighter* highlighter_;
};

} // namespace evofilter::ui

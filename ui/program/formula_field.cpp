// A program's formula, coloured and wrapped, which is parsed as it is typed.
#include "ui/program/formula_field.h"

#include "core/base/names.h"
#include "core/program/formula.h"
#include "ui/program/node_look.h"
#include "ui/support/job_queue.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QToolTip>

namespace evofilter::ui {
namespace {

struct Word {
    int start = 0;
    int length = 0;
    Node node{};
};

/// The terminals and functions in a line, which need not be a sound formula.
std::vector<Word> wordsIn(const QString& line) {
    static const QRegularExpression pattern(R"([a-z]\w*(\[[^\]]*\])?|[\d.]+(e[-+]?\d+)?)",
                                            QRegularExpression::CaseInsensitiveOption);
    std::vector<Word> words;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(line)) {
        const std::string text = match.captured().toLower().toStdString();
        Word word{static_cast<int>(match.capturedStart()),
                  static_cast<int>(match.capturedLength()),
                  {fromName<Op>(text).value_or(Op::Constant)}};
        if (arity(word.node.op) > 0 ||
            failureOf([&] { word.node = parseFormula(text).front(); }).isEmpty())
            words.push_back(word);
    }
    return words;
}

class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        for (const Word& word : wordsIn(line))
            setFormat(word.start, word.length, colourOf(word.node.op));
    }
};

} // namespace

FormulaField::FormulaField() : highlighter_(new Highlighter(document())) {
    setObjectName("formula");
    setAccessibleName(tr("Formula"));
    setToolTip(tr("The program as a formula. Type to change it: the output follows at once."));
    setPlaceholderText(tr("Train, or type a formula such as\n"
                          "select(abs(p - median3) > 0.2, median3, p)"));
    setTabChangesFocus(true);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setMinimumHeight(2 * fontMetrics().height());
    connect(this, &QPlainTextEdit::textChanged, this, &FormulaField::parse);
}

void FormulaField::setProgram(const Program& program) {
    if (std::exchange(program_, program) != program)
        tidy();
}

void FormulaField::tidy() {
    text_ = program_.empty() ? QString() : toQt(formatFormula(program_));
    setPlainText(text_);
    amending_ = false;
    showProblem({});
}

void FormulaField::parse() {
    if (const QString text = toPlainText(); std::exchange(text_, text) == text)
        return;
    Program program = program_;
    const bool blank = program.empty() && text_.trimmed().isEmpty();
    showProblem(blank ? QString()
                      : failureOf([&] { program = parseFormula(text_.toStdString()); }));
    if (std::exchange(program_, program) != program)
        emit typed(program, std::exchange(amending_, true));
}

void FormulaField::showProblem(const QString& problem) {
    sound_ = problem.isEmpty();
    setStyleFlag(*this, "problem", !sound_);
    QList<QTextEdit::ExtraSelection> marks;
    static const QRegularExpression place(R"(at character (\d+))");
    if (const QRegularExpressionMatch match = place.match(problem); match.hasMatch()) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back(QTextCursor(document()));
        mark.cursor.setPosition(match.captured(1).toInt() - 1);
        mark.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        mark.format.setBackground(colours::coral);
        mark.format.setForeground(colours::card);
    }
    setExtraSelections(marks);
    emit problemChanged(problem);
}

bool FormulaField::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        highlighter_->rehighlight();
    if (event->type() == QEvent::FocusOut)
        amending_ = false;
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() == QEvent::ShortcutOverride) {
        // Once the typing is undone, these keys go on to the filter's earlier edits.
        if ((key->matches(QKeySequence::Undo) && !document()->isUndoAvailable()) ||
            (key->matches(QKeySequence::Redo) && !document()->isRedoAvailable()))
            return false;
        if (key->matches(QKeySequence::Copy)) {
            event->accept();
            return true;
        }
    }
    return QPlainTextEdit::event(event);
}

bool FormulaField::viewportEvent(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        const QTextCursor cursor = cursorForPosition(help->pos());
        const bool onText =
            (cursorRect(cursor).center() - help->pos()).manhattanLength() < fontMetrics().height();
        for (const auto& [start, length, node] : wordsIn(cursor.block().text())) {
            if (const int offset = cursor.positionInBlock() - start;
                onText && offset >= 0 && offset <= length) {
                QToolTip::showText(help->globalPos(), explanationOf(node, channels_), this);
                return true;
            }
        }
    }
    return QPlainTextEdit::viewportEvent(event);
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!enters && event->key() != Qt::Key_Escape) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (sound_ || !enters) {
        tidy();
        moveCursor(QTextCursor::End);
    }
}

} // namespace evofilter::ui

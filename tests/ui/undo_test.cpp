// The one history of edits: what each step brings back, and in which order.
#include "tests/support/suites.h"
#include "tests/ui/label_fixture.h"
#include "ui/model/pair_memory.h"

#include <QListWidget>

namespace evofilter::test {
namespace {

using ui::Role;

QString undoText(WindowDriver& app) {
    return app.find<QAction>("undoEdit").text();
}

QStringList listedRuns(WindowDriver& app) {
    const auto& list = app.find<QListWidget>("runList");
    QStringList names;
    for (int row = 0; row < list.count(); ++row)
        names << list.item(row)->text();
    return names;
}

} // namespace

class UndoTest : public QObject {
    Q_OBJECT

    static constexpr QPoint left = LabelFixture::left;
    static constexpr QPoint right = LabelFixture::right;

private slots:
    void everyEditIsNamedUndoneAndRedone() {
        LabelFixture app;
        ui::PairModel& pairs = app.workspace().pair();
        ui::RunList& runs = app.workspace().runs();
        const QString shifted = app.write("shifted.png", app.source({7, 0, 100, 70}));
        const QString unshifted = app.write("unshifted.png", app.source({0, 0, 100, 70}));
        const QString weights = app.write("weights.png", app.target);
        QMimeData picture;
        picture.setImageData(QImage(app.targetFile));
        const ValueRange bytes = nominalRange(Depth::UInt8);
        const auto editMask = [&](double weight) {
            app.workspace().editFilter(
                {.masks = {{.weights = {weight}}}, .source = bytes, .target = bytes});
        };
        const auto name = [&] {
            ClassLook look = app.labelling().current();
            look.name = "sky";
            app.labelling().restyle(look);
        };
        const std::vector<std::pair<QString, std::function<void()>>> edits{
            {"a stroke", [&] { app.paint(left); }},
            {"adding a class", [&] { app.trigger("addClass"); }},
            {"a stroke", [&] { app.paint(right); }},
            {"renaming class 3", name},
            {"removing sky", [&] { app.trigger("removeClass"); }},
            {"adding a region",
             [&] { pairs.editRegions([](auto& all) { all.push_back({{4, 6, 70, 50}}); }); }},
            {"loading weights.png", [&] { pairs.openWeights(weights, false); }},
            {"clearing the weights", [&] { app.trigger("clearWeights"); }},
            {"clearing the strokes", [&] { app.trigger("clearStrokes"); }},
            {"pasting an image", [&] { app.drop("target", picture); }},
            {"swapping", [&] { app.trigger("swap"); }},
            {"loading the pair", [&] { app.drop("source", {unshifted, shifted}); }},
            {"aligning", [&] { app.trigger("alignPairs"); }},
            {"editing the mask", [&] { editMask(2); }},
            {"editing the mask", [&] { editMask(3); }},
            {"renaming Edited", [&] { runs.rename(app.run()->id, "Mine"); }},
            {"deleting Mine", [&] { app.trigger("deleteRun"); }},
            {"removing the pair", [&] { app.trigger("removePair"); }},
        };
        // The form follows an edited mask, and so is part of each state too.
        std::vector states{app.document().fingerprint()};
        for (const auto& [text, edit] : edits) {
            edit();
            app.settle();
            QCOMPARE(undoText(app), "&Undo " + text);
            QVERIFY2(app.document().fingerprint() != states.back(), qPrintable(text));
            states.push_back(app.document().fingerprint());
        }
        for (std::size_t step = edits.size(); step-- > 0;) {
            app.trigger("undoEdit");
            QCOMPARE(app.document().fingerprint(), states[step]);
        }
        for (std::size_t step = 0; step < edits.size(); ++step) {
            QCOMPARE(app.find<QAction>("redoEdit").text(), "&Redo " + edits[step].first);
            app.trigger("redoEdit");
            QCOMPARE(app.document().fingerprint(), states[step + 1]);
        }
    }

    void aRemovedPairComesBackWithItsStrokesAndItsRun() {
        LabelFixture app;
        app.paintBothAndTrain();
        app.trigger("addPair");
        app.drop("source", {app.targetFile});
        app.settle();
        app.workspace().pair().select(0);
        app.trigger("removePair");
        QVERIFY(app.image(Role::Target).empty());

        app.press("Ctrl+Z");
        app.settle();
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QCOMPARE(app.labelAt(left), 1);
        QCOMPARE(app.overlayAt("target", right), app.colourOf(1));
        QVERIFY(app.workspace().pair().entries().at(1).strokes().empty());
        QVERIFY(app.workspace().runOnPair() != nullptr);
    }

    void undoingAStrokePutsTheRunBackOnItsPair() {
        LabelFixture app;
        app.paintBothAndTrain();
        app.paint(left + QPoint(0, 20));
        QVERIFY(app.workspace().runOnPair() == nullptr);
        app.trigger("undoEdit");
        app.settle();
        QVERIFY(app.workspace().runOnPair() != nullptr);
    }

    void nothingIsUndoneWhileARunPrepares() {
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        // The worker is not read before the event loop runs again.
        app.workspace().train({.generations = 2}, std::nullopt, false);
        app.find<QAction>("undoEdit").trigger();
        app.settle();
        QCOMPARE(listedRuns(app), (QStringList{"Run 1", "Run 2"}));
    }

    void undoingAStrokeShowsItsPair() {
        LabelFixture app;
        app.trigger("addPair");
        app.drop("source", {app.targetFile});
        app.settle();
        app.paint(left);
        app.paint(right);
        app.workspace().pair().select(0);
        app.trigger("undoEdit");
        QCOMPARE(app.workspace().pair().currentIndex(), 1);
        QCOMPARE(app.labelAt(left), 1);
        QCOMPARE(app.labelAt(right), -1);
    }

    void undoCancelsALoadAndNothingElse() {
        WindowFixture app;
        app.loadPair();
        // A load arrives only through the event loop, which does not run between these two.
        app.drop("source", {app.targetFile});
        QCOMPARE(undoText(app), "&Undo loading");
        app.trigger("undoEdit");
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        VERIFY_CONTAINS(app.pane("source").caption(), "source.png");

        app.drop("source", {app.path("missing.png")});
        app.settle();
        QCOMPARE(undoText(app), "&Undo loading the pair");
    }

    void aRunThatIsTrainingIsNotUndoneButLaterEditsAre() {
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        app.trainEndlessly();
        waitUntil([&] { return app.runs().size() == 2; });
        auto& undo = app.find<QAction>("undoEdit");
        QVERIFY(!undo.isEnabled());
        app.workspace().runs().remove(app.runs().front().id);
        undo.trigger();
        QCOMPARE(listedRuns(app), (QStringList{"Run 1", "Run 2"}));
        QVERIFY(app.phase() == ui::Phase::Evolving && !undo.isEnabled());

        app.click("stop");
        app.settle();
        const FilterFile result = app.run()->file();
        app.trigger("undoEdit");
        QCOMPARE(app.run()->name, "Run 1");
        QCOMPARE(listedRuns(app), QStringList{"Run 1"});
        app.trigger("redoEdit");
        QVERIFY(app.run()->file() == result && result.scores);
    }

    void theSavedStateIsKnownAndOpeningEmptiesTheHistory() {
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        app.saveAs(app.path("a.evoproj"));
        app.trigger("undoEdit");
        waitUntil([&] { return app.window().isWindowModified(); });
        app.trigger("redoEdit");
        waitUntil([&] { return !app.window().isWindowModified(); });

        app.open(app.path("a.evoproj"));
        QCOMPARE(app.runs().size(), 1U);
        QVERIFY(!app.workspace().history().canUndo() && !app.workspace().history().canRedo());
    }

    void theOldestStepsGoWhenTheirImagesTakeTooMuch() {
        ui::History history(100);
        int value = 0;
        for (const std::size_t bytes : {0U, 60U, 30U, 30U})
            history.record(
                "counting", [&value, other = value++]() mutable { std::swap(value, other); },
                bytes);
        while (history.canUndo())
            history.undo();
        QCOMPARE(value, 2);

        WindowFixture app;
        app.loadPair();
        const std::vector<ui::PairEntry> before = app.workspace().pair().entries();
        app.drop("source", {app.targetFile});
        app.settle();
        QCOMPARE(ui::bytesOnlyIn(before, app.workspace().pair().entries()), app.source.total());
    }
};

EVOFILTER_TEST(UndoTest)

} // namespace evofilter::test

#include "undo_test.moc"

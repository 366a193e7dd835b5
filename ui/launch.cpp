// The window's command line: `evofilter [SOURCE TARGET]` or `evofilter --example NAME`.
#include "ui/launch.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "ui/model/pair_model.h"
#include "ui/support/text.h"

#include <QCommandLineParser>

namespace evofilter::ui {

void Launch::loadInto(PairModel& pair) const {
    if (example != nullptr)
        pair.open(*example);
    for (const QString& file : files)
        pair.open(pair.nextRole(), file);
}

Launch parseLaunch(const QStringList& arguments) {
    QStringList names;
    for (const Example& each : examples())
        names.append(toQt(each.name));

    QCommandLineParser parser;
    parser.setApplicationDescription("Evolves the image filter that turns a source into a target.");
    parser.addPositionalArgument("SOURCE", "The image before the filter.", "[SOURCE");
    parser.addPositionalArgument("TARGET", "The image that the filter should make.", "TARGET]");
    parser.addOptions({{"example", "Open a built-in pair: " + names.join(", ") + ".", "NAME"},
                       {{"h", "help"}, "Print this help."},
                       {"version", "Print the version."}});
    if (!parser.parse(arguments))
        throw UsageError("{}", parser.errorText().toStdString());
    if (parser.isSet("help"))
        return {.reply = parser.helpText()};
    if (parser.isSet("version"))
        return {.reply = "evofilter " EVOFILTER_VERSION "\n"};

    const QStringList files = parser.positionalArguments();
    if (files.size() > 2)
        throw UsageError("Give a source and a target, not {} files.", files.size());
    if (!parser.isSet("example"))
        return {.files = files};
    if (!files.isEmpty())
        throw UsageError("Give either files or --example, not both.");
    return {.example = &example(parser.value("example").toStdString())};
}

} // namespace evofilter::ui

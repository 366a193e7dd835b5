// The window's command line: `evofilter [SOURCE TARGET | --example NAME] [settings]`.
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
    for (const Setting& setting : settingTable()) {
        parser.addOption({toQt(setting.name), toQt(flagHelp(setting)), flagPlaceholder(setting)});
    }
    if (!parser.parse(arguments))
        throw UsageError("{}", parser.errorText().toStdString());
    if (parser.isSet("help"))
        return {.reply = parser.helpText()};
    if (parser.isSet("version"))
        return {.reply = "evofilter " EVOFILTER_VERSION "\n"};

    Launch launch{.files = parser.positionalArguments()};
    if (launch.files.size() > 2)
        throw UsageError("Give a source and a target, not {} files.", launch.files.size());
    if (parser.isSet("example")) {
        if (!launch.files.isEmpty())
            throw UsageError("Give either files or --example, not both.");
        launch.example = &example(parser.value("example").toStdString());
    }
    for (const Setting& setting : settingTable()) {
        if (parser.isSet(toQt(setting.name)))
            launch.settings[setting.name] = parser.value(toQt(setting.name)).toStdString();
    }
    validate(withTyped(launch.example != nullptr ? launch.example->settings : Settings(),
                       launch.settings));
    return launch;
}

} // namespace evofilter::ui

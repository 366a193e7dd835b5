// The window's command line: `evofilter [SOURCE TARGET ... | PROJECT | --example NAME] [settings]`.
#include "ui/launch.h"

#include "core/base/error.h"
#include "core/examples/examples.h"
#include "core/project/project_file.h"
#include "ui/main_window.h"
#include "ui/project/project_commands.h"
#include "ui/support/text.h"

#include <QCommandLineParser>

namespace evofilter::ui {
namespace {

/// QApplication acts on these. It needs a display, so the line is checked before it has taken them.
void acceptQtOptions(QCommandLineParser& parser) {
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    QCommandLineOption withValue({"platform", "platformpluginpath", "platformtheme", "plugin",
                                  "qwindowgeometry", "qwindowicon", "qwindowtitle", "session",
                                  "style", "stylesheet", "qmljsdebugger", "display", "geometry",
                                  "icon", "title", "name", "visual"});
    withValue.setValueName("VALUE");
    for (QCommandLineOption option :
         {withValue,
          QCommandLineOption(QStringList{"reverse", "widgetcount", "nograb", "dograb"})}) {
        option.setFlags(QCommandLineOption::HiddenFromHelp);
        parser.addOption(option);
    }
}

} // namespace

void Launch::loadInto(MainWindow& window) const {
    if (!project.isEmpty()) {
        ProjectCommands::of(window).open(project, settings);
        return;
    }
    Workspace& workspace = window.workspace();
    PairModel& pair = workspace.pair();
    if (example != nullptr)
        pair.open(*example);
    for (qsizetype i = 0; i < files.size(); i += 2) {
        pair.add();
        pair.open(Role::Source, files.mid(i, 2));
    }
    pair.select(0);
    if (!filter.isEmpty())
        workspace.openFilter(filter);
}

Launch parseLaunch(const QStringList& arguments) {
    QStringList names;
    for (const Example& each : examples())
        names.append(toQt(each.name));

    QCommandLineParser parser;
    parser.setApplicationDescription("Evolves the image filter that turns a source into a target.\n"
                                     "It also takes Qt's options, such as -platform.");
    acceptQtOptions(parser);
    parser.addPositionalArgument(
        "SOURCE", "The image before the filter; or, alone, a project (.evoproj).", "[SOURCE");
    parser.addPositionalArgument("TARGET",
                                 "The image that the filter should make. More pairs may follow, "
                                 "and two folders stand for the pairs in them.",
                                 "TARGET ...]");
    parser.addOptions({{"example", "Open a built-in pair: " + names.join(", ") + ".", "NAME"},
                       {"labels", "The targets are maps of classes, or are to be painted."},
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
    if (launch.files.size() > 1 && launch.files.size() % 2 != 0)
        throw UsageError("Images come in pairs of a source and its target, and '{}' has no target.",
                         launch.files.back().toStdString());
    if (parser.isSet("example")) {
        if (!launch.files.isEmpty())
            throw UsageError("Give either files or --example, not both.");
        launch.example = &example(parser.value("example").toStdString());
    }
    for (const Setting& setting : settingTable()) {
        if (parser.isSet(toQt(setting.name)))
            launch.settings[setting.name] = setting.kind == SettingKind::Flag
                                                ? "on"
                                                : parser.value(toQt(setting.name)).toStdString();
    }
    if (parser.isSet("labels"))
        typeLabels(launch.settings);
    launch.filter = toQt(takeStartFile(launch.settings));
    if (launch.files.size() == 1 && isProjectName(toPath(launch.files.front()))) {
        if (!launch.filter.isEmpty())
            throw UsageError("Give either a project or a filter to start from, not both.");
        launch.project = launch.files.takeFirst();
    }
    const Settings settings = withTyped(
        launch.example != nullptr ? launch.example->settings : Settings(), launch.settings);
    // A project or a filter may bring another model.
    if (launch.settings.contains("model") || (launch.project.isEmpty() && launch.filter.isEmpty()))
        requireApplicable(launch.settings, settings.model);
    validate(settings);
    return launch;
}

} // namespace evofilter::ui

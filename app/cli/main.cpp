// evofilter-cli: parses the command line, runs one command, and turns its outcome into a status.
#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/memory.h"
#include "core/base/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace evofilter::cli {
namespace {

CLI::Option* addValue(CLI::App& parser, const Argument& argument, bool* flag) {
    return parser.add_flag(argument.names, *flag);
}

CLI::Option* addValue(CLI::App& parser, const Argument& argument, std::vector<std::string>* list) {
    return parser.add_option(argument.names, *list);
}

CLI::Option* addValue(CLI::App& parser, const Argument& argument, std::string* text) {
    CLI::Option* option = parser.add_option(argument.names, *text);
    return option->nonpositional() ? option->take_last() : option;
}

CLI::Option* addValue(CLI::App& parser, const Argument& argument,
                      const std::function<void(const std::string&)>& set) {
    return parser.add_option_function(argument.names, set)->take_last();
}

CLI::Option* addValue(CLI::App& parser, const Argument& argument,
                      const std::function<void(bool)>& set) {
    return parser.add_flag_function(argument.names, [set](std::int64_t count) { set(count > 0); });
}

/// Breaks a help text into lines that fit beside the column of flags.
std::string wrapped(std::string text) {
    constexpr std::size_t width = 66;
    for (std::size_t start = 0; text.size() - start > width;) {
        start = text.rfind(' ', start + width);
        text[start++] = '\n';
    }
    return text;
}

void addCommand(CLI::App& program, const Command& command) {
    CLI::App& parser = *program.add_subcommand(command.name, command.summary)->group("Commands");
    for (const Argument& argument : command.arguments)
        std::visit([&](const auto& value) { return addValue(parser, argument, value); },
                   argument.value)
            ->description(wrapped(argument.help))
            ->option_text(argument.placeholder.empty() ? " " : argument.placeholder)
            ->required(argument.required)
            ->group(argument.group);
}

Exit run(int argc, char** argv) {
    const std::vector commands{trainCommand(),   applyCommand(),   exportCommand(),
                               bandsCommand(),   textureCommand(), exampleCommand(),
                               enginesCommand(), benchCommand()};
    CLI::App program("Evolves the image filter that turns a source into a target.",
                     "evofilter-cli");
    program.set_version_flag("--version", "evofilter " EVOFILTER_VERSION);
    program.footer("'evofilter-cli COMMAND --help' lists a command's options.");
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.require_subcommand(0, 1);
    for (const Command& command : commands) {
        addCommand(program, command);
        program.get_subcommand(command.name)->footer("");
    }
    if (argc < 2) {
        printMessage(trimmed(program.help()));
        return Exit::WrongUsage;
    }

    const std::string_view first = argv[1];
    if (!first.starts_with('-'))
        entryNamed(std::span(commands), first, "command");
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return Exit::Success;
    } catch (const CLI::ParseError& error) {
        throw UsageError("{}. See 'evofilter-cli {}--help'.", error.what(),
                         first.starts_with('-') ? "" : fmt::format("{} ", first));
    }
    return entryNamed(std::span(commands), first, "command").run();
}

} // namespace
} // namespace evofilter::cli

int main(int argc, char** argv) {
    using namespace evofilter::cli;
    evofilter::keepFreedMemory();
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const evofilter::UsageError& error) {
        printError(error);
        return static_cast<int>(Exit::WrongUsage);
    } catch (const std::exception& error) {
        printError(error);
        return static_cast<int>(Exit::Failure);
    }
}

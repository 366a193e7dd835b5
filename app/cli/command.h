// A command and its arguments as plain values, so that only main.cpp needs the parser's header.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace evofilter::cli {

enum class Exit : std::uint8_t { Success = 0, Failure = 1, WrongUsage = 2 };

struct Argument {
    /// Such as "-o,--output". Without a dash, the argument is positional.
    std::string names{};
    /// What the help calls the value, such as "FILE".
    std::string placeholder{};
    std::string help{};
    /// Where the value goes. A bool, or a function of one, makes a flag that takes none.
    std::variant<bool*, std::string*, std::vector<std::string>*,
                 std::function<void(const std::string&)>, std::function<void(bool)>>
        value{};
    bool required = false;
    /// The heading in the help.
    std::string group = "Options";
};

struct Command {
    std::string name{};
    std::string summary{};
    std::vector<Argument> arguments{};
    /// Owns what the arguments point to. May throw an Error.
    std::function<Exit()> run{};
};

Command trainCommand();
Command applyCommand();
Command exportCommand();
Command bandsCommand();
Command textureCommand();
Command exampleCommand();
Command enginesCommand();
Command benchCommand();

} // namespace evofilter::cli

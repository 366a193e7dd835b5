// `engines`: says what can run here, and why the rest cannot.
#include "app/engines.h"

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/filter/json_field.h"

#include <nlohmann/json.hpp>

namespace evofilter::cli {
namespace {

struct EngineStatus {
    bool available;
    /// The hardware, or why it cannot run.
    std::string detail;
};

EngineStatus statusOf(EngineChoice choice) {
    try {
        return {true, openEngine({.choice = choice}).engine->description()};
    } catch (const Error& error) {
        return {false, error.what()};
    }
}

Exit listEngines(bool json) {
    std::string text;
    nlohmann::ordered_json list;
    for (const EngineChoice choice : {EngineChoice::Cpu, EngineChoice::Cuda}) {
        const auto [available, detail] = statusOf(choice);
        text += fmt::format("{:<6}{:<13}{}\n", nameOf(choice),
                            available ? "available" : "unavailable", detail);
        list.push_back({{"name", nameOf(choice)},
                        {"available", available},
                        {available ? "device" : "reason", detail}});
    }
    nlohmann::ordered_json gpus = nlohmann::ordered_json::array();
    for (const std::string& name : gpuNames()) {
        text += fmt::format("      --gpu {:<7}{}\n", gpus.size(), name);
        gpus.push_back({{"gpu", gpus.size()}, {"name", name}});
    }
    printResult(json ? formatJson({{"engines", list}, {"gpus", gpus}}) : text);
    return Exit::Success;
}

} // namespace

Command enginesCommand() {
    const auto json = std::make_shared<bool>(false);
    return {"engines",
            "List the engines that can run here, and why the others cannot",
            {{"--json", "", "Print the list as one JSON object.", json.get()}},
            [json] { return listEngines(*json); }};
}

} // namespace evofilter::cli

// Turns Ctrl-C into a request to stop, so that a command can save its work first.
#include "app/cli/interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace evofilter::cli {
namespace {

/// Posting to a semaphore is one of the few things that a signal handler may do.
sem_t interrupted;

void onSignal(int /*number*/) {
    sem_post(&interrupted);
}

void watch(const std::stop_source& source) {
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
    // One request can arrive twice: `timeout` signals both the process and its group.
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::signal(SIGINT, SIG_DFL);
}

std::stop_token install() {
    sem_init(&interrupted, 0, 0);
    const std::stop_source source;
    std::thread(watch, source).detach();
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
    if (std::signal(SIGHUP, onSignal) == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN); // Under nohup.
    // Ctrl-C also ends the other programs of a pipeline, and writing to them must not end this one.
    std::signal(SIGPIPE, SIG_IGN);
    return source.get_token();
}

} // namespace

std::stop_token catchInterrupts() {
    static const std::stop_token token = install();
    return token;
}

} // namespace evofilter::cli

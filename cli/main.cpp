#include "base/failure.hpp"
#include "output.hpp"
#include "project/bad_settings.hpp"
#include "system/platform.hpp"
#include "ticker.hpp"
#include "verb.hpp"

#include <cstdlib>

namespace plotc::cli {

std::vector<Verb> all_verbs() {
    return {
        edit_verb(),  check_verb(),      build_verb(),  verify_verb(),   test_verb(),   play_verb(),
        fmt_verb(),   stats_verb(),      dump_verb(),   init_verb(),     rules_verb(),  explain_verb(),
        graph_verb(), timeline_verb(),   script_verb(), tag_verb(),      rename_verb(), move_verb(),
        refs_verb(),  strings_verb(),    compat_verb(), bindings_verb(), states_verb(), import_verb(),
        lsp_verb(),   completion_verb(),
    };
}

namespace {

Status run(const std::vector<std::string>& arguments) {
    try {
        const std::vector<Verb> verbs = all_verbs();
        const Verb* verb = parse_arguments(verbs, arguments);
        if (log_level() != LogLevel::Quiet) {
            start_ticker();
        }
        const Status status = verb != nullptr ? verb->run() : Status::Clean;
        stop_ticker();
        flush_output();
        return status;
    } catch (const BadSettings& bad) {
        // This verb's own output is no report, so a person sees the findings beside it, and a log gets one line.
        if (platform::is_terminal(platform::Stream::Errors)) {
            print_aside(format_pretty(bad.findings, aside_paint()));
        } else {
            log_failure(bad.what(), bad.help);
        }
    } catch (const Failure& failure) {
        log_failure(failure.what(), failure.help);
    } catch (const std::bad_alloc&) {
        log_failure("there is not enough memory for this project", "");
    } catch (const std::exception& error) {
        log_failure(error.what(), "");
    }
    return Status::Trouble;
}

} // namespace
} // namespace plotc::cli

int main(int count, char** arguments) {
    return static_cast<int>(plotc::cli::run(plotc::platform::prepare_process(count, arguments)));
}

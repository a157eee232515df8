#include "play_starts.hpp"

#include "answers.hpp"
#include "base/unicode.hpp"
#include "output.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

std::vector<RunStart> ask_for_entry(const Bundle& bundle, std::span<const std::string> names) {
    Menu menu;
    for (const std::string& name : names) {
        menu.options.emplace_back().text = name;
    }
    print("Where do you want to start?");
    print_event(bundle, menu, false);
    while (const std::optional<std::string> answer = prompt()) {
        if (const std::optional<std::size_t> index = option_in_answer(*answer, names.size())) {
            print("\n");
            return {{bundle.entries[*index].link}};
        }
        print(fmt::format("Type a number from 1 to {}, or q to stop.\n", names.size()));
    }
    return {};
}

} // namespace

std::vector<RunStart> find_starts(const Bundle& bundle, std::span<const std::string> written, bool can_be_asked) {
    std::vector<RunStart> starts;
    for (const std::string& one : written) {
        starts.push_back(read_start(bundle, one, "start one of its instances"));
    }
    if (!starts.empty()) {
        return starts;
    }
    if (const std::optional<Link> link =
            bundle.entries.size() == 1 ? bundle.entries.front().link : bundle.find_title("Start")) {
        return {{*link}};
    }
    if (bundle.entries.empty()) {
        throw Failure("the story has no entry", "name a graph or a node with `--start`");
    }
    std::vector<std::string> names;
    for (const Entry& entry : bundle.entries) {
        names.push_back(bundle.spell(entry.link));
    }
    if (can_be_asked) {
        return ask_for_entry(bundle, names);
    }
    for (const std::string& name : names) {
        print_aside(printable(name) + "\n");
    }
    throw Failure(fmt::format("the story has {} entries, listed above", names.size()),
                  fmt::format("pick one, as in `--start {}`", names.front()));
}

} // namespace plotc::cli

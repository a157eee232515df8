// The smallest game: it loads a bundle, answers the story's questions, and acts on each event.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <plotc/player.hpp>
#include <sstream>

namespace {

/// In script order. A locked option is shown, with no number, only if the writer asks for that and it may yet open.
void show(const plotc::Menu& menu) {
    std::map<std::uint32_t, std::string> rows;
    for (std::size_t i = 0; i < menu.options.size(); ++i) {
        rows[menu.options[i].position] = std::to_string(i + 1) + ". " + menu.options[i].text;
    }
    for (const plotc::Line& option : menu.locked) {
        if (!option.spent && std::ranges::count(option.tags, "locked") > 0) {
            rows[option.position] = "-  " + option.text + " (locked)";
        }
    }
    for (const auto& row : rows) {
        std::cout << "  " << row.second << '\n';
    }
}

void choose_from(const plotc::Menu& menu, plotc::Player& player) {
    show(menu);
    std::size_t number = 0;
    const bool is_offered = std::cin >> number && number >= 1 && number <= menu.options.size();
    player.choose(is_offered ? number - 1 : menu.options.size() - 1);
}

int play(const plotc::Bundle& bundle) {
    plotc::Player player(bundle);
    player.set("hour", 3);
    player.provide("is_stocked", [](std::span<const plotc::Value> arguments) {
        return plotc::as<std::string>(arguments[0]) == "tea";
    });
    player.start("machine");
    while (true) {
        const plotc::Event event = player.next();
        if (const auto* line = std::get_if<plotc::Line>(&event)) {
            std::cout << (line->speaker ? line->shown_name + ": " : "") << line->text << '\n';
        } else if (const auto* menu = std::get_if<plotc::Menu>(&event)) {
            choose_from(*menu, player);
        } else if (const auto* command = std::get_if<plotc::Command>(&event)) {
            std::cout << "(A cup of " << plotc::as<std::string>(command->arguments[0]) << " drops.)\n";
        } else if (const auto* fault = std::get_if<plotc::Faulted>(&event)) {
            std::cerr << fault->message << '\n';
            return 1;
        } else {
            std::cout << "Coins left: " << plotc::as<std::int32_t>(player.get("coins")) << '\n';
            return 0;
        }
    }
}

} // namespace

int main() {
    try {
        std::ostringstream bytes;
        bytes << std::ifstream(STORY_PATH, std::ios::binary).rdbuf();
        return play(plotc::load_bundle(bytes.str()));
    } catch (const std::exception& error) {
        std::cerr << STORY_PATH << ": " << error.what() << '\n';
        return 1;
    }
}

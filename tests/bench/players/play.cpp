// Plays a bundle for a number of choices, and prints the lines that it was given and the seconds that this took.
#include <chrono>
#include <fstream>
#include <iostream>
#include <plotc/player.hpp>
#include <sstream>

namespace {

void play(const plotc::Bundle& bundle, int choices) {
    plotc::Player player(bundle);
    std::size_t lines = 0;
    const auto began = std::chrono::steady_clock::now();
    for (std::size_t turn = 1; choices > 0;) {
        const plotc::Event event = player.next();
        if (std::holds_alternative<plotc::Line>(event)) {
            ++lines;
        } else if (const auto* menu = std::get_if<plotc::Menu>(&event)) {
            turn = (turn * 75 + 74) % 65537;
            player.choose(turn % menu->options.size());
            --choices;
        } else if (!player.is_running()) {
            player.start("part0");
        }
    }
    std::cout << lines << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count()
              << '\n';
}

} // namespace

int main(int count, char** words) {
    try {
        const std::vector<std::string> arguments(words, words + count);
        std::ostringstream bytes;
        bytes << std::ifstream(arguments.at(1), std::ios::binary).rdbuf();
        play(plotc::load_bundle(bytes.str()), std::stoi(arguments.at(2)));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

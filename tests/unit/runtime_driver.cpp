// Drives the C++ runtime from a file of commands, as tests/unity/Driver.cs drives the C# one. The Python tests write
// the commands, and compare what the two answer. See tests/cli/runtimes.py.
#include "emit/binary.hpp"
#include "plotc/player.hpp"
#include "random_story.hpp"
#include "runtime/format.hpp"

#include <catch2/catch.hpp>
#include <sstream>

namespace plotc::test {
namespace {

using DriverWords = std::vector<std::string>;

class RuntimeDriver {
  public:
    std::string run(const std::string& commands) {
        std::istringstream lines(commands);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream fields(line);
            DriverWords words;
            for (std::string word; std::getline(fields, word, '\t');) {
                words.push_back(word);
            }
            try {
                obey(words);
            } catch (const BundleError& error) {
                player_.reset();
                out_ << "refused: " << error.what() << '\n';
            } catch (const SaveError& error) {
                out_ << "refused: " << error.what() << '\n';
            } catch (const std::invalid_argument& error) {
                out_ << "error: " << error.what() << '\n';
            }
            out_ << "\x1e\n";
        }
        return out_.str();
    }

  private:
    static std::string contents(const std::string& path) { return read_file(path, max_file_bytes).value_or(""); }

    static Value typed(const std::string& word) {
        const std::string text = word.substr(2);
        switch (word.front()) {
        case 'i': return std::stoi(text);
        case 'f': return std::stof(text);
        case 'b': return text == "true";
        default: return text;
        }
    }

    void obey(const DriverWords& words) {
        const std::string& verb = words.at(0);
        if (verb == "generate") {
            const Compilation story = compile_files(random_story(std::stoull(words.at(1))));
            REQUIRE_FALSE(story.has_errors());
            write_file(words.at(2), write_binary(story.story.bundle), Durability::Rebuildable);
        } else if (verb == "bundle") {
            bundle_ = load_bundle(contents(words.at(1)));
            renew(0);
        } else if (player_) {
            play(verb, words, *player_);
        }
    }

    void play(const std::string& verb, const DriverWords& words, Player& player) {
        if (verb == "start" && words.size() == 2) {
            player.start(words[1]);
        } else if (verb == "start") {
            std::vector<Setting> settings;
            for (std::size_t i = 3; i < words.size(); i += 2) {
                settings.push_back({words[i], typed(words.at(i + 1))});
            }
            player.start(words[1], words[2], settings);
        } else if (verb == "next") {
            show(player.next());
        } else if (verb == "run") {
            for (int left = 100; left > 0 && show(player.next()); --left) {
            }
        } else if (verb == "choose") {
            player.choose(std::stoul(words.at(1)));
        } else if (verb == "set") {
            player.set(words.at(1), typed(words.at(2)));
        } else if (verb == "save") {
            out_ << player.save();
        } else if (verb == "keep") {
            kept_ = player.save();
        } else if (verb == "load") {
            load(player, words.size() > 1 ? contents(words[1]) : kept_);
        } else if (verb == "restart") {
            player.start(restart_.value_or(Link{}));
        } else if (verb == "list") {
            for (const Overridable& each : list_overridable(bundle_, words.at(1))) {
                out_ << each.name << '|' << each.command << '|' << bundle_.spell(each.type) << '|'
                     << (each.is_required ? "required" : (each.value ? to_text(bundle_, *each.value) : "varies"))
                     << '\n';
            }
        } else {
            REQUIRE(verb == "tour");
            tour(std::stoull(words.at(1)), words.at(2));
        }
    }

    void load(Player& player, const std::string& json) {
        const Loaded loaded = player.load(json);
        restart_ = loaded.restart;
        for (const Loss& loss : loaded.losses) {
            out_ << "lost|" << raw(loss.what) << '|' << loss.name << '|' << loss.message << '\n';
        }
    }

    Player& renew(std::uint64_t seed) {
        Player& player = player_.emplace(bundle_, seed);
        for (const Signature& function : bundle_.functions) {
            player.provide(function.name, [&function](std::span<const Value>) { return zero_of(function.result); });
        }
        return player;
    }

    void show(std::string_view kind, const Line& line) {
        out_ << kind << '|' << line.id << '|' << line.speaker.value_or("-") << '|' << line.shown_name << '|'
             << (line.by_player ? "player" : "") << '|' << line.direction << '|';
        for (const std::string& tag : line.tags) {
            out_ << '#' << tag;
        }
        out_ << '|' << line.text << '\n';
    }

    /// Whether the story can go on unasked.
    bool show(const Event& event) {
        if (const auto* line = std::get_if<Line>(&event)) {
            show("line", *line);
        } else if (const auto* command = std::get_if<Command>(&event)) {
            out_ << "command|" << command->id << '|';
            for (const std::string& tag : command->tags) {
                out_ << '#' << tag;
            }
            out_ << '|' << command->name;
            for (const Value& argument : command->arguments) {
                out_ << ' ' << to_text(bundle_, argument);
            }
            out_ << '\n';
        } else if (const auto* menu = std::get_if<Menu>(&event)) {
            std::ranges::for_each(menu->options, [&](const Line& option) { show("option", option); });
            std::ranges::for_each(menu->locked, [&](const Line& option) { show("locked", option); });
        } else {
            out_ << (std::holds_alternative<Ended>(event) ? "end" : "fault|" + std::get<Faulted>(event).message)
                 << '\n';
        }
        return std::holds_alternative<Line>(event) || std::holds_alternative<Command>(event);
    }

    /// With "saves", notes a checksum of the save; with "reloads", also goes on in a new player that has loaded it.
    Player& checkpoint(Player& player, const std::string& mode) {
        if (mode == "plain") {
            return player;
        }
        const std::string save = player.save();
        out_ << "save|" << format::crc32(save) << '\n';
        if (mode != "reloads") {
            return player;
        }
        Player& fresh = renew(1);
        load(fresh, save);
        return fresh;
    }

    /// Plays from each of the first entries, and then again under a key.
    void tour(std::uint64_t seed, const std::string& mode) {
        Player& player = renew(seed); // A renewed player takes the same place.
        std::uint64_t turn = seed;
        const auto pick = [&](std::size_t count) {
            return static_cast<std::size_t>((turn = (turn * 75 + 74) % 65537) % count);
        };
        const std::size_t entries = std::min<std::size_t>(bundle_.entries.size(), 3);
        for (std::size_t run = 0; run < entries * 2; ++run) {
            for (const Animator& animator : bundle_.animators) {
                player.report_state(animator.name,
                                    animator.states.empty() ? 0 : animator.states[pick(animator.states.size())].hash);
            }
            const std::string link = bundle_.spell(bundle_.entries[(seed + run / 2) % bundle_.entries.size()].link);
            run % 2 == 0 ? player.start(link) : player.start(link, "key");
            checkpoint(player, mode);
            for (int left = 25; left > 0 && player.is_running(); --left) {
                Event event = player.next();
                checkpoint(player, mode);
                if (mode == "reloads" && std::holds_alternative<Menu>(event)) {
                    event = player.next();
                }
                show(event);
                if (const auto* menu = std::get_if<Menu>(&event)) {
                    player.choose(pick(menu->options.size()));
                    checkpoint(player, mode);
                }
            }
        }
    }

    Bundle bundle_;
    std::optional<Player> player_;
    std::optional<Link> restart_;
    std::string kept_;
    std::ostringstream out_;
};

} // namespace

TEST_CASE("drive the runtime", "[.driver]") {
    const std::optional<std::string> commands = read_file("commands.txt", max_file_bytes);
    write_file("answers.txt", RuntimeDriver().run(commands.value_or("")), Durability::Rebuildable);
}

} // namespace plotc::test

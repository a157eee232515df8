// Drives the C++ runtime from a file of commands, as tests/unity/Driver.cs drives the C# one. The Python tests write
// the commands, and compare what the two answer. See tests/cli/runtimes.py.
#include "base/json_writer.hpp"
#include "c_player.hpp"
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "plotc/locale.hpp"
#include "plotc/operators.hpp"
#include "plotc/player.hpp"
#include "random_story.hpp"
#include "runtime/format.hpp"
#include "system/disk.hpp"

#include <bit>
#include <catch2/catch.hpp>
#include <map>
#include <sstream>

namespace plotc::test {
namespace {

using DriverWords = std::vector<std::string>;

void write_for_test(const std::string& path, std::string_view bytes) {
    Disk().draft(path, bytes, Durability::Rebuildable)->take_name();
}

/// `Runtime` is Player, or CPlayer for the same through the C API.
template <class Runtime> class RuntimeDriver {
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

    /// A line of JSON for each bundle that was loaded, with what a tour needs and the C API does not list.
    const std::string& facts() const { return facts_; }

  private:
    static constexpr bool is_c = std::is_same_v<Runtime, CPlayer>;

    static std::string contents(const std::string& path) {
        return Disk().read(path, max_file_bytes).bytes.value_or("");
    }

    static Value typed(const std::string& word) {
        std::string text = word.substr(2);
        std::ranges::replace(text, '\v', '\t');
        switch (word.front()) {
        case 'i': return std::stoi(text);
        case 'f': return std::stof(text);
        case 'x': return std::bit_cast<float>(static_cast<std::uint32_t>(std::stoul(text)));
        case 'b': return text == "true";
        default: return text;
        }
    }

    void obey(const DriverWords& words) {
        const std::string& verb = words.at(0);
        if (verb == "generate") {
            generate(words);
        } else if (verb == "convert") {
            write_for_test(words.at(2), write_binary(read_json(contents(words.at(1)))));
        } else if (verb == "bundle") {
            if constexpr (is_c) {
                c_story_.load(contents(words.at(1)));
            }
            bundle_ = load_bundle(contents(words.at(1)));
            note_facts();
            renew(0);
        } else if (verb == "plurals") {
            plurals(words);
        } else if (verb == "operators") {
            list_operators();
        } else if (verb == "details") {
            shows_details_ = true;
        } else if (player_ && !play_yarn(verb, words, *player_) && !play_beside(verb, words, *player_)) {
            play(verb, words, *player_);
        }
    }

    /// Given a locale, it puts two texts in three into that, so that the others fall back.
    static void generate(const DriverWords& words) {
        Compilation compiled = compile_files(parity_story(std::stoull(words.at(1))));
        REQUIRE_FALSE(compiled.has_errors());
        Bundle& bundle = compiled.story.bundle;
        if (words.size() > 3) {
            Locale locale{words[3]};
            for (const TextId id : bundle.texts.ids()) {
                if (raw(id) % 3 != 0) {
                    locale.translations.push_back({id, bundle.keep("«" + std::string(bundle.texts[id].pattern) + "»")});
                }
            }
            bundle.locales.push_back(std::move(locale));
        }
        write_for_test(words.at(2), write_binary(bundle));
    }

    void note_facts() {
        JsonWriter json;
        json.begin_object().key("functions").begin_array();
        for (const Signature& function : bundle_.functions) {
            const Value zero = zero_of(function.result);
            const bool is_number = std::holds_alternative<std::int32_t>(zero) || std::holds_alternative<float>(zero);
            const bool is_vector = std::holds_alternative<Vec2>(zero) || std::holds_alternative<Vec3>(zero);
            const char* kind = is_number ? "number" : (is_vector ? "vector" : "text");
            json.begin_array().string(function.name).string(std::holds_alternative<bool>(zero) ? "bool" : kind);
            json.string(to_text(bundle_, zero)).end();
        }
        json.end().key("animators").begin_array();
        for (const Animator& animator : bundle_.animators) {
            json.begin_array().string(animator.name);
            std::ranges::for_each(animator.states, [&](const AnimatorState& state) { json.number(state.hash); });
            json.end();
        }
        facts_ += json.end().end().finish();
    }

    void list_operators() {
        for (const Operator& row : operators) {
            out_ << raw(row.op) << '|' << raw(row.is) << '|' << raw(row.stored) << '|' << raw(row.arity) << '\n';
        }
        for (const YarnOperator& row : yarn_operators) {
            out_ << raw(row.op) << '|' << raw(row.is) << "|0|" << raw(row.arity) << '\n';
        }
    }

    /// A locale's categories, and then the category of each number: cardinal on one line, ordinal on the next.
    void plurals(const DriverWords& words) {
        for (const bool is_ordinal : {false, true}) {
            for (const Plural category : plurals_of(words.at(1), is_ordinal)) {
                out_ << raw(category);
            }
            out_ << '|';
            for (std::size_t i = 2; i < words.size(); ++i) {
                out_ << raw(plural_of(words[1], words[i], is_ordinal));
            }
            out_ << '\n';
        }
    }

    /// `how` is `assert`, `sum`, or the value to give.
    static Value answer(const std::string& how, std::span<const Value> arguments) {
        if (how == "assert" && !as<bool>(arguments.front())) {
            throw Fault("the assertion fails");
        }
        if (how != "sum") {
            return how == "assert" ? Value(true) : typed(how);
        }
        float sum = 0;
        std::ranges::for_each(arguments, [&](const Value& each) { sum += as<float>(each); });
        return sum;
    }

    /// False if the verb is none of those that only Yarn stories need.
    bool play_yarn(const std::string& verb, const DriverWords& words, Runtime& player) {
        if (verb == "saliency") {
            player.set_saliency(saliency_ = static_cast<Saliency>(std::stoi(words.at(1))));
        } else if (verb == "provide") {
            player.provide(words.at(1), [how = words.at(2)](std::span<const Value> all) { return answer(how, all); });
        } else if (verb == "select") {
            const auto* menu = std::get_if<Menu>(&shown_);
            const std::vector<Line> options = menu != nullptr ? menu->options : std::vector<Line>();
            const auto found = std::ranges::find(options, std::stoul(words.at(1)), &Line::position);
            if (found == options.end()) {
                throw std::invalid_argument("no open option is there");
            }
            player.choose(static_cast<std::size_t>(found - options.begin()));
        } else {
            return false;
        }
        return true;
    }

    /// False if the verb is none of those for barks, skipping and watching.
    bool play_beside(const std::string& verb, const DriverWords& words, Runtime& player) {
        if (verb == "bark") {
            barks_.insert_or_assign(words.at(1), player.start_bark(words.at(2), words.size() > 3 ? words[3] : ""));
        } else if (verb == "hear") {
            show(player.next(barks_.at(words.at(1))));
        } else if (verb == "skip") {
            words.size() > 1 ? player.skip_play() : player.skip();
        } else if (verb == "skipping") {
            out_ << (player.is_skipping() ? "skipping\n" : "playing\n");
        } else if (verb == "watch") {
            player.watch([this](const std::string& name, const Value& value) {
                out_ << "changed|" << name << '=' << to_text(bundle_, value) << '\n';
            });
        } else if (verb == "state") {
            player.report_state(words.at(1), std::stoi(words.at(2)));
        } else if (verb == "keep-line") {
            out_ << (kept_ = player.save_on_line());
        } else {
            return false;
        }
        return true;
    }

    /// The words are a link, a key or `-`, and the arguments.
    static void enter(const DriverWords& words, Runtime& player) {
        std::vector<Value> arguments;
        std::transform(words.begin() + 3, words.end(), std::back_inserter(arguments), typed);
        words[2] == "-" ? player.start(words[1], std::span<const Value>(arguments))
                        : player.start(words[1], words[2], {}, arguments);
    }

    void play(const std::string& verb, const DriverWords& words, Runtime& player) {
        if (verb == "start" && words.size() == 2) {
            player.start(words[1]);
        } else if (verb == "start") {
            std::vector<Setting> settings;
            for (std::size_t i = 3; i < words.size(); i += 2) {
                settings.push_back({words[i], typed(words.at(i + 1))});
            }
            player.start(words[1], words[2], settings);
        } else if (verb == "enter") {
            enter(words, player);
        } else if (verb == "next") {
            show(player.next());
        } else if (verb == "run") {
            for (int left = 100; left > 0 && show(player.next()); --left) {
            }
        } else if (verb == "choose") {
            player.choose(std::stoul(words.at(1)));
        } else if (verb == "set") {
            player.set(words.at(1), typed(words.at(2)));
        } else if (verb == "locale") {
            out_ << (player.set_locale(words.at(1)) ? "found|" : "lacking|") << player.locale() << '\n';
        } else if (verb == "locales") {
            std::ranges::for_each(player.locales(), [&](const std::string& name) { out_ << name << '\n'; });
        } else if (verb == "again") {
            show(player.translate(shown_));
        } else if (verb == "language") {
            out_ << std::get<Line>(shown_).locale << '\n';
        } else if (verb == "text") {
            out_ << player.get_text(words.at(1)) << '\n';
        } else if (verb == "fill") {
            fill_pattern(words);
        } else if (verb == "save") {
            out_ << player.save();
        } else if (verb == "keep") {
            kept_ = player.save();
        } else if (verb == "load") {
            load(player, words.size() > 1 ? contents(words[1]) : kept_);
        } else if (verb == "restart") {
            player.start(restart_.value_or(Link{}));
        } else if (verb == "list" && is_c) {
            out_ << c_story_.list_overridable(words.at(1));
        } else if (verb == "list") {
            for (const Overridable& each : list_overridable(bundle_, words.at(1))) {
                out_ << each.name << '|' << each.command << '|' << bundle_.spell(each.type) << '|'
                     << (each.is_required ? "required" : (each.value ? to_text(bundle_, *each.value) : "varies"))
                     << '\n';
            }
        } else {
            REQUIRE(verb == "tour");
            tour_locale_ = words.size() > 3 ? words[3] : "";
            tour(std::stoull(words.at(1)), words.at(2));
        }
    }

    void fill_pattern(const DriverWords& words) {
        std::vector<Value> values;
        std::transform(words.begin() + 3, words.end(), std::back_inserter(values), typed);
        try {
            out_ << fill(bundle_, words.at(2), values, words.at(1)) << '\n';
        } catch (const Fault& fault) {
            out_ << "fault|" << fault.what() << '\n';
        }
    }

    void load(Runtime& player, const std::string& json) {
        const Loaded loaded = player.load(json);
        restart_ = loaded.restart;
        for (const Loss& loss : loaded.losses) {
            out_ << "lost|" << raw(loss.what) << '|' << loss.name << '|' << loss.message << '\n';
        }
    }

    Runtime& renew(std::uint64_t seed) {
        if constexpr (is_c) {
            player_.emplace(c_story_, seed);
        } else {
            player_.emplace(bundle_, seed);
        }
        Runtime& player = *player_;
        player.set_locale(tour_locale_);
        player.set_saliency(saliency_);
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
        if (shows_details_) {
            show_details(kind, line);
        }
    }

    /// A mark is shown by the text before it and in it, since the runtimes count in different units.
    void show_details(std::string_view kind, const Line& line) {
        if (kind != "line") {
            out_ << "position|" << line.position << '\n';
        }
        for (const Marker& mark : line.marks) {
            out_ << "mark|" << mark.name;
            for (const auto& [key, value] : mark.properties) {
                out_ << ' ' << key << '=' << value;
            }
            out_ << '|' << line.text.substr(0, mark.start) << '|' << line.text.substr(mark.start, mark.length) << '\n';
        }
    }

    void show_words(const Command& command) {
        out_ << "whole|" << command.text << "\nwords|" << command.name;
        std::ranges::for_each(command.arguments, [&](const Value& word) { out_ << '|' << as<std::string>(word); });
        out_ << '\n';
    }

    /// Whether the story can go on unasked.
    bool show(const Event& event) {
        shown_ = event;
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
            if (shows_details_ && !command->text.empty()) {
                show_words(*command);
            }
        } else if (const auto* menu = std::get_if<Menu>(&event)) {
            std::ranges::for_each(menu->options, [&](const Line& option) { show("option", option); });
            std::ranges::for_each(menu->locked,
                                  [&](const Line& option) { show(option.spent ? "spent" : "locked", option); });
        } else {
            out_ << (std::holds_alternative<Ended>(event) ? "end" : "fault|" + std::get<Faulted>(event).message)
                 << '\n';
        }
        return std::holds_alternative<Line>(event) || std::holds_alternative<Command>(event);
    }

    /// With "saves", notes a checksum of the save; with "reloads", also goes on in a new player that has loaded it.
    /// With "lines" it does the same, with a save that stands on its line.
    Runtime& checkpoint(Runtime& player, const std::string& mode) {
        if (mode == "plain") {
            return player;
        }
        const std::string save = mode == "lines" ? player.save_on_line() : player.save();
        out_ << "save|" << format::crc32(save) << '\n';
        if (mode == "saves") {
            return player;
        }
        Runtime& fresh = renew(1);
        load(fresh, save);
        return fresh;
    }

    /// Plays from each of the first entries, and then again under a key.
    void tour(std::uint64_t seed, const std::string& mode) {
        Runtime& player = renew(seed); // A renewed player takes the same place.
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
                if (std::holds_alternative<Menu>(event) ? mode == "reloads" || mode == "lines"
                                                        : mode == "lines" && std::holds_alternative<Line>(event)) {
                    event = player.next();
                }
                show(event);
                if (const auto* menu = std::get_if<Menu>(&event); menu != nullptr && !menu->options.empty()) {
                    player.choose(pick(menu->options.size()));
                    checkpoint(player, mode);
                }
            }
        }
    }

    Bundle bundle_;
    CStory c_story_;
    std::optional<Runtime> player_;
    std::map<std::string, std::conditional_t<is_c, CBark, Bark>> barks_;
    std::optional<Link> restart_;
    std::string kept_;
    std::string facts_;
    Event shown_;
    std::string tour_locale_;
    Saliency saliency_{};
    bool shows_details_ = false;
    std::ostringstream out_;
};

} // namespace

TEST_CASE("drive the runtime", "[.driver]") {
    const std::optional<std::string> commands = Disk().read("commands.txt", max_file_bytes).bytes;
    RuntimeDriver<Player> driver;
    write_for_test("answers.txt", driver.run(commands.value_or("")));
    write_for_test("facts.jsonl", driver.facts());
}

TEST_CASE("drive the C API", "[.c-driver]") {
    const std::optional<std::string> commands = Disk().read("commands.txt", max_file_bytes).bytes;
    write_for_test("answers.txt", RuntimeDriver<CPlayer>().run(commands.value_or("")));
}

} // namespace plotc::test

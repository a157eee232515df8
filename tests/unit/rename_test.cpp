// After any run of renames and moves, a story plays the same, loads the saves of every earlier state, and keeps its
// translations.
#include "compat/compat.hpp"
#include "edit/move.hpp"
#include "edit/rename.hpp"
#include "edit/uses.hpp"
#include "plotc/player.hpp"
#include "random_story.hpp"
#include "runtime/finder.hpp"
#include "strings/inventory.hpp"
#include "system/memory.hpp"

#include <catch2/catch.hpp>
#include <deque>
#include <set>

namespace plotc::test {
namespace {

std::string with_all_replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// What a game gets, without the ids. Runs and choices follow from `dice`.
class HeardStory {
  public:
    HeardStory(const Compilation& compilation, std::uint64_t seed)
        : bundle_(without_shuffles(compilation.story.bundle)), player_(bundle_, seed) {
        for (const Signature& function : bundle_.functions) {
            player_.provide(function.name, [&function](std::span<const Value>) { return zero_of(function.result); });
        }
        player_.set_locale("de");
    }

    Player& player() { return player_; }

    std::string play(std::uint64_t seed, int most_events) {
        SplitMix64 dice(seed);
        std::string heard;
        for (int count = 0; count < most_events && !player_.state().stack.empty(); ++count) {
            const Event event = player_.next();
            if (const auto* line = std::get_if<Line>(&event)) {
                heard += line->speaker.value_or("") + " (" + line->direction + "): " + line->text;
            } else if (const auto* command = std::get_if<Command>(&event)) {
                heard += "@" + command->name;
                std::ranges::for_each(command->arguments,
                                      [&](const Value& each) { heard += " " + to_text(bundle_, each); });
            } else if (const auto* menu = std::get_if<Menu>(&event); menu != nullptr && !menu->options.empty()) {
                std::ranges::for_each(menu->options, [&](const Line& option) { heard += "* " + option.text; });
                player_.choose(static_cast<std::size_t>(dice.next() % menu->options.size()));
            }
            heard += " [" + std::to_string(event.index()) + "]\n";
        }
        return heard;
    }

  private:
    /// The order that a seed gives shuffled text goes by the name of its graph, and one order is as good as another.
    static Bundle without_shuffles(Bundle bundle) {
        for (Form& form : bundle.forms) {
            form.order = form.order == Order::Shuffle ? Order::Cycle : form.order;
        }
        return bundle;
    }

    Bundle bundle_;
    Player player_;
};

/// A translated story in memory, and each state that it has been in.
class ChangingStory {
  public:
    explicit ChangingStory(const Files& files, std::uint64_t seed) : seed_(seed), dice_(seed) {
        for (const auto& [name, text] : files) {
            files_.put(name, seed % 4 == 1 ? encode_source(with_all_replaced(text, "\n", "\r\n"), Encoding::Utf16Little)
                                           : text);
        }
        states_.push_back(compile(open_project({&files_})));
        std::string sheet = "id,source,translation\n";
        for (const PlayerString& string : take_inventory(now().story, now().project.sources)) {
            const std::string quoted = with_all_replaced(string.message, "\"", "\"\"");
            sheet.append(string.id).append(",\"").append(quoted).append("\",\"»").append(quoted).append("\"\n");
        }
        files_.put("de.csv", sheet);
        files_.put("plotc.toml", "[locales]\nde = \"de.csv\"\n");
        states_.front() = compile(open_project({&files_}));
        REQUIRE_FALSE(now().has_errors());
        REQUIRE(now().progress.front().translated > 0);
    }

    const Compilation& now() const { return states_.back(); }

    /// Gives what it did, or nothing if that was refused.
    std::optional<std::string> change_at_random() {
        const Story& story = now().story;
        const auto pick = [&](std::size_t count) { return static_cast<std::uint32_t>(dice_.next() % count); };
        std::vector<Reference> names = story.references;
        append(names, undeclared_names(now()).references);
        const auto is = static_cast<Symbol::Is>(pick(Symbol::kinds));
        std::erase_if(names, [&](const Reference& each) { return each.is != is; });
        std::ranges::sort(names, {}, &Reference::span);
        try {
            if (names.empty() || is == Symbol::Is::Id || is == Symbol::Is::Animator) {
                const NodeId node{pick(story.bundle.nodes.size())};
                const std::string fresh =
                    "/game/part" + std::to_string(states_.size()) + (story.bundle.is_in_yarn(node) ? ".yarn" : ".dlg");
                const FileId other = story.declared_at(NodeId{pick(story.bundle.nodes.size())}).file;
                return move(node, pick(3) == 0 ? fresh : now().project.files[other].path);
            }
            return rename(names[pick(names.size())].symbol());
        } catch (const Failure& failure) {
            refusal = failure.what();
            return std::nullopt;
        }
    }

    std::string refusal;

  private:
    std::string rename(Symbol symbol) {
        const std::string name = "Zq" + std::to_string(states_.size()) + (seed_ % 2 == 0 ? "名" : "x");
        const std::string old_name = symbol_name(now(), symbol);
        std::string kind(kind_in_words(now(), symbol));
        INFO("rename the " << kind << " " << full_symbol_name(now(), symbol));
        // A save holds an actor by its name, and the cycles in a `let` by the name of that. Neither counts as a loss.
        const bool is_let = symbol.is == Symbol::Is::Variable &&
                            now().story.bundle.variables[VariableId{symbol.index}].storage == Storage::Let;
        apply(rename_symbol(now(), symbol, name), name, old_name, symbol.is != Symbol::Is::Actor && !is_let);
        return kind;
    }

    std::string move(NodeId node, const std::string& path) {
        INFO("move " << full_symbol_name(now(), {Symbol::Is::Node, raw(node)}) << " to " << path);
        apply(move_node(now(), node, path), "\x01", "", true);
        return "move";
    }

    void apply(const StoryChange& change, const std::string& name, const std::string& old_name, bool resumes_alike) {
        const auto is_noted = [&](std::string_view words) {
            return std::ranges::any_of(change.notes, [&](const Note& note) { return note.message.starts_with(words); });
        };
        FileWriter writer(files_);
        stage_change(writer, now().project, change);
        writer.commit();
        const Compilation& before = now();
        states_.push_back(compile(open_project({&files_})));
        REQUIRE_FALSE(now().has_errors());
        const bool is_yarn = now().story.bundle.has_yarn();
        if (is_noted("Saves made before this")) {
            REQUIRE(is_yarn);
            first_compatible_ = states_.size() - 1;
        }
        for (std::size_t i = first_compatible_; i < states_.size(); ++i) {
            Diagnostics losses;
            check_compat(states_[i].story.bundle, now().story, now().project.sources, losses);
            INFO((losses.empty() ? "" : losses.front().message));
            REQUIRE(losses.empty());
        }
        // In Yarn, the name of a speaker is itself a string to translate.
        const std::size_t new_words = is_yarn && is_noted("The new name needs translating") ? 1 : 0;
        REQUIRE(now().progress.front().translated == before.progress.front().translated - new_words);
        const bool keeps_saves =
            resumes_alike && first_compatible_ + 1 < states_.size() && !is_noted("An old save that holds a text");
        for (const Entry& entry : before.story.bundle.entries) {
            compare_runs(before, entry.link, name, old_name, keeps_saves);
        }
    }

    void compare_runs(const Compilation& before, Link start, const std::string& name, const std::string& old_name,
                      bool keeps_saves) const {
        const auto as_before = [&](const std::string& text) { return with_all_replaced(text, name, old_name); };
        const Link link = SaveFinder(now().story.bundle).link(full_name(before.story.bundle, start)).value_or(start);
        HeardStory old(before, seed_);
        HeardStory present(now(), seed_);
        old.player().start(start);
        present.player().start(link);
        const int pause = static_cast<int>(seed_ % 7) + 1;
        REQUIRE(as_before(present.play(seed_, pause)) == old.play(seed_, pause));
        const std::string save = old.player().save();
        const std::string rest = old.play(~seed_, 60);
        REQUIRE(as_before(present.play(~seed_, 60)) == rest);
        if (keeps_saves) {
            REQUIRE(present.player().load(save).losses.empty());
            REQUIRE(old.player().load(save).losses.empty());
            const std::string first_line = old.play(seed_, 60);
            REQUIRE(as_before(present.play(seed_, 60)) == first_line);
        }
    }

    std::uint64_t seed_;
    SplitMix64 dice_;
    MemoryFileSystem files_{"/game"};
    std::deque<Compilation> states_;
    std::size_t first_compatible_ = 0;
};

} // namespace

TEST_CASE("after random renames and moves a story plays the same, and keeps its saves and translations") {
    constexpr int changes_each = 6;
    const int stories = random_story_count(40, 10);
    std::multiset<std::string> done;
    for (int seed = 0; seed < stories; ++seed) {
        CAPTURE(seed);
        const auto number = static_cast<std::uint64_t>(seed);
        ChangingStory story(seed % 5 == 4 ? random_yarn_story(number)
                                          : random_story(number, seed % 3 == 0 ? StoryKind::Plain : StoryKind::Varied),
                            number);
        for (int i = 0; i < changes_each; ++i) {
            if (const std::optional<std::string> kind = story.change_at_random()) {
                done.insert(*kind);
            } else {
                // Only what cannot be done may be refused. These would be a change that had been made wrongly.
                CHECK_THAT(story.refusal, !Catch::Contains("would then") && !Catch::Contains("no longer fit") &&
                                              !Catch::Contains("settle") && !Catch::Contains("bug"));
            }
        }
    }
    CHECK(done.size() * 2 > static_cast<std::size_t>(stories * changes_each));
    CHECK(std::set<std::string>(done.begin(), done.end()).size() >= 8);
    CHECK(done.contains("move"));
}

TEST_CASE("a change whose file cannot be written takes back its renames") {
    MemoryFileSystem files("/game");
    files.put("a.plot", "Await\n");
    files.put("b.dlg", "old");
    FileWriter writer(files);
    writer.add_rewrite("/game/b.dlg", "as it was read", "new");
    writer.add_rename("/game/a.plot", "/game/cut/c.plot");
    CHECK_THROWS_WITH(writer.commit(), Catch::Contains("b.dlg was changed while plotc was working"));
    CHECK(files.holds("a.plot", "Await\n"));
    CHECK(files.kind_of("cut/c.plot") == FileKind::Missing);

    writer.add_rewrite("/game/a.plot", "Await\n", "Delay:1\n");
    writer.add_rename("/game/a.plot", "/game/b.dlg");
    CHECK_THROWS_WITH(writer.commit(), Catch::Contains("a.plot would replace b.dlg"));

    writer.add_rewrite("/game/a.plot", "Await\n", "Delay:1\n");
    writer.add_rename("/game/a.plot", "/game/c.plot");
    writer.commit();
    CHECK(files.holds("c.plot", "Delay:1\n"));
    CHECK(files.kind_of("a.plot") == FileKind::Missing);
}

} // namespace plotc::test

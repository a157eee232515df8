// Seeded runs of the visual editor's operations on random stories. After each, the text parses, the story has changed
// in just the way that was asked, and other lines have their bytes. Undoing them all restores every byte.
#include "base/line_index.hpp"
#include "cards/card_rows.hpp"
#include "edit/history.hpp"
#include "edit/layout.hpp"
#include "edit/operation.hpp"
#include "emit/binary.hpp"
#include "plotc/player.hpp"
#include "random_story.hpp"
#include "syntax/parse.hpp"
#include "system/memory.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

namespace plotc::test {
namespace {

using RowIs = rows::Content::Is;

/// A row, with what makes it the same row in another state of the story.
struct SeenRow {
    cards::Row row;
    rows::RowRef ref;
    std::size_t menu = 0; ///< The same for the options of one menu, and the members of one group.

    bool is_statement() const { return row.content.is <= RowIs::Link || row.content.is == RowIs::Other; }
    auto meaning() const { return std::tuple(row.depth, row.sigil, row.guard, row.content); }
};

/// One state of the story.
struct SeenStory {
    explicit SeenStory(const FileSystem& disk) : compilation(compile(open_project({&disk}))), cards(compilation) {}

    std::vector<SeenRow> rows_of(const std::string& key) const {
        const rows::ScriptCard& card = *cards.find_card(key);
        const std::string text = rows::with_line_feeds(cards.source(card.file).view(card.text));
        const std::vector<std::string_view> lines = split_lines(text);
        std::vector<SeenRow> seen;
        std::vector<std::pair<Sigil, std::size_t>> runs;
        for (const cards::Row& row : cards::rows_of(cards, card)) {
            if (row.content.is != RowIs::Comment) {
                runs.resize(row.depth + 1);
                runs.back() = {row.sigil, row.sigil != Sigil::None && runs.back().first == row.sigil
                                              ? runs.back().second
                                              : seen.size()};
                seen.push_back({row,
                                {key, row.line, std::string(lines[row.line].substr(0, lines[row.line].find('\n')))},
                                runs.back().second});
            }
        }
        return seen;
    }

    std::string text_of(const std::string& key) const {
        return std::string(cards.source(cards.find_card(key)->file).view(cards.find_card(key)->text));
    }

    /// The index, in `rows_of` its card, of the row on this line of the card's file.
    std::size_t row_on(const std::string& key, std::uint32_t line) const {
        const rows::ScriptCard& card = *cards.find_card(key);
        const std::uint32_t start = rows::count_line_ends(cards.source(card.file).view({0, card.text.begin}));
        const std::vector<SeenRow> all = rows_of(key);
        const auto found = std::ranges::find(all, line - start, [](const SeenRow& one) { return one.row.line; });
        REQUIRE(found != all.end());
        return static_cast<std::size_t>(found - all.begin());
    }

    Compilation compilation;
    rows::ScriptCards cards;
};

std::size_t end_of_block(std::span<const SeenRow> all, std::size_t index) {
    std::size_t end = index + 1;
    while (end < all.size() && all[end].row.depth > all[index].row.depth) {
        ++end;
    }
    return end;
}

/// What these rows say, and which of their options share a menu. What only holds them together may differ.
void require_same_statements(std::vector<SeenRow> before, std::vector<SeenRow> after) {
    for (std::vector<SeenRow>* all : {&before, &after}) {
        std::erase_if(*all, [](const SeenRow& one) { return !one.is_statement(); });
    }
    REQUIRE(after.size() == before.size());
    for (std::size_t i = 0; i < before.size(); ++i) {
        REQUIRE((after[i].row.content == before[i].row.content && after[i].row.sigil == before[i].row.sigil));
        for (std::size_t j = 0; j < i && before[i].row.sigil != Sigil::None; ++j) {
            REQUIRE((after[i].menu == after[j].menu) == (before[i].menu == before[j].menu));
        }
    }
}

std::vector<SeenRow> without_rows(std::vector<SeenRow> all, std::size_t first, std::size_t stop) {
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(first), all.begin() + static_cast<std::ptrdiff_t>(stop));
    return all;
}

class EditingRun {
  public:
    explicit EditingRun(std::uint64_t seed) : dice_(seed), is_formatted_(seed % 3 == 0) {
        for (auto [name, text] : random_story(seed, seed % 2 == 0 ? StoryKind::Varied : StoryKind::Plain)) {
            SourceFile file{name, *language_of(name), std::move(text)};
            Diagnostics none_expected;
            if (is_formatted_) {
                file.text =
                    edited_text(file, file.slice_of(file.text), format_script(file, parse({}, file, none_expected)));
            }
            std::string saved;
            std::ranges::for_each(file.text,
                                  [&](char c) { saved.append(c == '\n' && seed % 4 == 1 ? "\r" : "").push_back(c); });
            disk_.put("/game/" + name, encode_source(saved, seed % 5 == 2 ? Encoding::Utf16Little : Encoding::Utf8));
        }
        story_ = std::make_unique<SeenStory>(disk_);
    }

    /// Counts each kind of operation that was made.
    void run(int count, std::map<int, int>& made) {
        std::vector<std::map<std::string, std::string>> states{bytes()};
        for (int step = 0; step < count; ++step) {
            const int kind = dice_.between(0, 12);
            made[kind] += make_one(kind) ? 1 : 0;
            if (bytes() != states.back()) {
                states.push_back(bytes());
            }
        }
        for (std::size_t i = states.size() - 1; i > 0; --i) {
            step_through(History::Direction::Undo);
            REQUIRE(bytes() == states[i - 1]);
        }
        for (std::size_t i = 1; i < states.size(); ++i) {
            step_through(History::Direction::Redo);
        }
        REQUIRE(bytes() == states.back());
    }

  private:
    template <class Item> Item pick(const std::vector<Item>& all) {
        return all[static_cast<std::size_t>(dice_.next() % all.size())];
    }

    std::map<std::string, std::string> bytes() const {
        std::map<std::string, std::string> all;
        for (const FolderEntry& entry : disk_.entries_of("/game")) {
            all[entry.path] = disk_.read(entry.path, max_file_bytes).bytes.value_or("");
        }
        return all;
    }

    void write(const Revision& revision) {
        FileWriter writer(disk_);
        stage_revision(writer, revision);
        writer.commit();
    }

    void step_through(History::Direction direction) {
        const Revision revision = history_.prepare(direction, disk_);
        write(revision);
        history_.complete(direction, revision);
    }

    rows::Words prose() {
        static const std::vector<std::string> bits{
            "Hello", " ",      "* ",     "? ",     "-> x",    "== y",     "[if a]", "[once]", "{b}",
            "\\",    "//",     " #tag",  ":",      "Guard: ", "@Go",      "~ ",     "-",      "\n",
            "\"",    "你好：", "\u3000", "\u200B", "(so)",    "<<<<<<< ", "\\n",    "|",      "\t"};
        rows::Words words{{pick(bits)}};
        for (int more = dice_.between(0, 4); more > 0; --more) {
            if (dice_.between(0, 5) == 0) {
                words.push_back({"gold", true});
            } else {
                (words.back().is_code ? words.emplace_back() : words.back()).text += pick(bits);
            }
        }
        return words;
    }

    rows::RowGuard guard() {
        return pick<rows::RowGuard>(
            {{},
             {Guard::Once},
             {Guard::If, {{{"brave", "==", {"false"}}}}},
             {Guard::OnceIf, {{{"gold", ">=", {"-3"}}, {"town", "!=", {"U\"r {"}}, {"mood", "==", {"Calm"}}}, false}},
             {Guard::If, {{}, true, "gold + 1 > debt"}}});
    }

    rows::Content content(const std::string& target) {
        return pick<rows::Content>(
            {{RowIs::Line, "", prose()},
             {RowIs::Line, "Player", prose(), {{"a (b)"}}},
             {RowIs::Command, "Sound", {}, {}, {rows::Piece{prose().front().text}, rows::Piece{"heat", true}}},
             {RowIs::Command, "SetPosition", {}, {}, {rows::Piece{"Gate"}, rows::Piece{"1|-2|0.5"}}},
             {RowIs::Assignment, "spot", {}, {}, {rows::Piece{"1|2|3"}}},
             {RowIs::Assignment, "debt", {}, {}, {rows::Piece{"2"}}, Op::Subtract},
             {RowIs::Link, target, {}, {}, {}, Op::Done, true}});
    }

    /// False if it is refused. The story before it is kept in `before_`.
    bool apply(const rows::Operation& operation, const std::set<std::string>& touched) {
        try {
            performed_ = rows::perform(story_->cards, operation);
        } catch (const Failure&) {
            return false;
        }
        const Revision revision = revision_of(story_->compilation.project, performed_.change);
        const auto old_bytes = bytes();
        write(revision);
        if (bytes() != old_bytes) {
            history_.record(performed_.label, revision);
        }
        before_ = std::exchange(story_, std::make_unique<SeenStory>(disk_));
        for (const FileEdits& edited : performed_.change.edits) {
            const SourceFile& file = story_->cards.source(edited.file);
            const SourceFile& old = before_->cards.source(edited.file);
            Diagnostics problems;
            const Ast ast = parse({}, file, problems);
            REQUIRE(problems.empty());
            REQUIRE((!is_formatted_ || format_script(file, ast).empty()));
            REQUIRE(file.encoding == old.encoding);
            REQUIRE(std::ranges::count(file.text, '\r') ==
                    (old.text.find('\r') == std::string::npos ? 0 : std::ranges::count(file.text, '\n')));
            REQUIRE(file.text.starts_with(old.view(before_->cards.find_file(edited.file)->head)));
            for (const rows::ScriptCard& card : before_->cards.find_file(edited.file)->cards) {
                REQUIRE(
                    (touched.contains(card.key) || file.text.find(before_->text_of(card.key)) != std::string::npos));
            }
        }
        return true;
    }

    /// Every other row has its bytes, and this one is as `change` makes it.
    template <class Change>
    bool change_row(const rows::Operation& operation, std::vector<SeenRow> wanted, std::size_t index, Change change) {
        const std::string key = wanted[index].ref.card;
        if (!apply(operation, {key})) {
            return false;
        }
        INFO(before_->text_of(key) << "\n----\n" << story_->text_of(key));
        const std::vector<SeenRow> found = story_->rows_of(key);
        change(wanted[index].row);
        REQUIRE(found.size() == wanted.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            REQUIRE((found[i].meaning() == wanted[i].meaning() && found[i].row.tags == wanted[i].row.tags));
            REQUIRE((i == index || found[i].ref.source == wanted[i].ref.source));
        }
        return true;
    }

    bool add_row(const rows::Operation& operation, const std::vector<SeenRow>& old, const std::string& key,
                 const rows::Content& wanted) {
        if (!apply(operation, {key})) {
            return false;
        }
        INFO(before_->text_of(key) << "\n----\n" << story_->text_of(key));
        const std::size_t index = story_->row_on(key, performed_.line.value_or(0));
        const std::vector<SeenRow> all = story_->rows_of(key);
        REQUIRE(all[index].row.content == wanted);
        const std::vector<SeenRow> others = without_rows(all, index, index + 1);
        require_same_statements(old, others);
        REQUIRE(std::ranges::equal(
            others, old, [](const SeenRow& one, const SeenRow& other) { return one.ref.source == other.ref.source; }));
        return true;
    }

    bool move_row(const std::vector<SeenRow>& old, std::size_t index, const rows::Spot& spot) {
        const std::string& key = old[index].ref.card;
        if (!apply(rows::MoveRow{old[index].ref, spot}, {key})) {
            return false;
        }
        INFO(before_->text_of(key) << "\n----\n" << story_->text_of(key));
        const std::vector<SeenRow> all = story_->rows_of(key);
        const std::size_t now = story_->row_on(key, performed_.line.value_or(0));
        REQUIRE((all[now].row.content == old[index].row.content && all[now].row.guard == old[index].row.guard));
        if (old[index].row.guard.kind == Guard::None || old[index].row.sigil != Sigil::None) {
            require_same_statements(without_rows(old, index, end_of_block(old, index)),
                                    without_rows(all, now, end_of_block(all, now)));
        }
        REQUIRE(std::ranges::count_if(all, &SeenRow::is_statement) ==
                std::ranges::count_if(old, &SeenRow::is_statement));
        return true;
    }

    bool edit_row(int kind, const std::string& key, const std::string& target) {
        const std::vector<SeenRow> old = story_->rows_of(key);
        if (old.empty()) {
            return false;
        }
        const auto index = static_cast<std::size_t>(dice_.next() % old.size());
        const rows::RowRef& ref = old[index].ref;
        const rows::Spot spot{pick<rows::Spot::Is>({rows::Spot::Is::Before, rows::Spot::Is::After,
                                                    rows::Spot::Is::Inside, rows::Spot::Is::End}),
                              pick(old).ref};
        const rows::Words words = prose();
        const std::string speaker = pick<std::string>({"", "Player", "Npc"});
        const rows::RowGuard new_guard = guard();
        const rows::Content new_content = content(target);
        const bool is_plain = old[index].row.guard.kind != Guard::Else && old[index].row.guard.kind != Guard::Elif;
        switch (kind) {
        case 0:
            return change_row(rows::Retype{ref, words}, old, index,
                              [&](cards::Row& row) { row.content.words = words; });
        case 1:
            return change_row(rows::SetSpeaker{ref, speaker}, old, index, [&](cards::Row& row) {
                row.content.name = speaker;
                row.content.direction.resize(speaker.empty() ? 0 : row.content.direction.size());
            });
        case 2:
            return change_row(rows::SetContent{ref, new_content}, old, index,
                              [&](cards::Row& row) { row.content = new_content; });
        case 3:
            return is_plain && (new_guard.kind != Guard::None || old[index].row.sigil != Sigil::None) &&
                   change_row(rows::SetGuard{ref, new_guard}, old, index,
                              [&](cards::Row& row) { row.guard = new_guard; });
        case 4:
            return add_row(
                rows::AddRow{spot, new_content, pick<Sigil>({Sigil::None, Sigil::Option, Sigil::Random}), new_guard},
                old, key, new_content);
        case 5: return add_row(rows::AddReply{ref, words, speaker}, old, key, {RowIs::Line, speaker, words});
        case 6: return move_row(old, index, spot);
        default: break;
        }
        if (!old[index].is_statement() || !apply(rows::DeleteRow{ref}, {key})) {
            return false;
        }
        INFO(before_->text_of(key) << "\n----\n" << story_->text_of(key));
        require_same_statements(without_rows(old, index, end_of_block(old, index)), story_->rows_of(key));
        return true;
    }

    bool delete_node(const std::string& key) {
        const Bundle bundle = story_->cards.bundle;
        const NodeId node = story_->cards.find_card(key)->node;
        const auto links_to_it = [&](const SeenRow& one) {
            return one.row.content.is == RowIs::Link &&
                   bundle.find_link(one.row.content.name).value_or(Link()).node == node;
        };
        std::set<std::string> touched{key};
        for (const rows::CardFile& file : story_->cards.files()) {
            for (const rows::ScriptCard& card : file.cards) {
                touched.insert(std::ranges::any_of(story_->rows_of(card.key), links_to_it) ? card.key : key);
            }
        }
        if (!apply(rows::DeleteNodes{{key}}, touched)) {
            return false;
        }
        REQUIRE(story_->cards.find_card(key) == nullptr);
        touched.erase(key);
        const auto stays = [&](const SeenRow& one) {
            return one.is_statement() && (!links_to_it(one) || one.row.sigil == Sigil::Option);
        };
        for (const std::string& other : touched) {
            const std::vector<SeenRow> old = before_->rows_of(other);
            const std::vector<SeenRow> now = story_->rows_of(other);
            const auto is_link = [](const SeenRow& one) { return one.row.content.is == RowIs::Link; };
            REQUIRE(std::ranges::count_if(now, is_link) ==
                    std::ranges::count_if(old, is_link) - std::ranges::count_if(old, links_to_it));
            REQUIRE(std::ranges::count_if(now, &SeenRow::is_statement) <= std::ranges::count_if(old, stays));
            REQUIRE(std::ranges::count_if(now, &SeenRow::is_statement) >=
                    std::ranges::count_if(old, &SeenRow::is_statement) - std::ranges::count_if(old, links_to_it));
        }
        return true;
    }

    bool make_one(int kind) {
        std::vector<std::string> keys;
        std::vector<std::string> targets;
        for (const rows::CardFile& file : story_->cards.files()) {
            for (const rows::ScriptCard& card : file.cards) {
                keys.push_back(card.key);
                targets.insert(targets.end(), story_->cards.bundle.nodes[card.node].parameters.empty() ? 1 : 0,
                               card.key);
            }
        }
        const std::string key = pick(keys);
        const std::string target = pick(targets);
        const rows::Point at{dice_.between(-999, 999), dice_.between(-999, 999)};
        const std::string path = story_->cards.path_of(story_->cards.find_card(key)->file);
        const auto last_card = [&] { return story_->cards.find_file(path)->cards.back(); };
        const auto foot_leads_to = [&](const std::string& to) {
            return story_->rows_of(key).back().row.content == rows::Content{RowIs::Link, to};
        };
        INFO("operation " << kind << " on " << key);
        if (kind <= 7) {
            return edit_row(kind, key, target);
        }
        if (kind == 8 && apply(rows::PlaceNodes{{{key, at}}}, {key})) {
            REQUIRE(story_->compilation.story.nodes[story_->cards.find_card(key)->node].position ==
                    fmt::format("{},{}", at.x, at.y));
            REQUIRE(write_binary(story_->cards.bundle) == write_binary(before_->cards.bundle));
        } else if (kind == 9 && apply(rows::LinkPort{{key}, target}, {key})) {
            REQUIRE(foot_leads_to(target));
        } else if (kind == 10 && apply(rows::AddNode{path, at, prose().front().text, rows::Port{key}}, {key})) {
            REQUIRE((before_->cards.find_card(last_card().key) == nullptr && foot_leads_to(last_card().key)));
        } else if (kind == 11 && apply(rows::Duplicate{{{key, at}}}, {})) {
            std::vector<SeenRow> wanted = before_->rows_of(key);
            for (SeenRow& one : wanted) {
                one.row.content.name = one.row.content.is == RowIs::Link && one.row.content.name == key
                                           ? last_card().key
                                           : one.row.content.name;
            }
            require_same_statements(wanted, story_->rows_of(last_card().key));
            REQUIRE(story_->compilation.story.names.ids.names() == before_->compilation.story.names.ids.names());
        } else {
            return kind == 12 && targets.size() > 3 && delete_node(key);
        }
        return true;
    }

    SplitMix64 dice_;
    bool is_formatted_;
    MemoryFileSystem disk_{"/game"};
    History history_;
    std::unique_ptr<SeenStory> story_;
    std::unique_ptr<SeenStory> before_;
    rows::Performed performed_;
};

} // namespace

TEST_CASE("the editor's operations do just what they say, and undo restores every byte") {
    std::map<int, int> made;
    for (int seed = 0; seed < random_story_count(40, 6); ++seed) {
        INFO("seed " << seed);
        EditingRun(static_cast<std::uint64_t>(seed)).run(30, made);
    }
    // An operation that was always refused would pass all of that.
    REQUIRE(made.size() == 13);
    for (const auto& [kind, count] : made) {
        INFO("operation " << kind);
        CHECK(count > 0);
    }
}

} // namespace plotc::test

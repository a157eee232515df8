#include "random_patch.hpp"

#include "plotc/player.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <utility>

namespace plotc::test {
namespace {

using MarkedLines = std::vector<MarkedLine>;

bool is_scene(const std::string& name) { return name.starts_with("scene"); }
bool is_header(const MarkedLine& line) { return line.text.starts_with("=="); }

bool is_order(const MarkedLine& line) {
    return line.text.starts_with("~ shuffle") || line.text.starts_with("~ cycle") ||
           line.text.starts_with("~ sequence");
}

/// The `*` or `?` that makes a line a member of a group, or else 0.
char sigil_of(const MarkedLine& line) {
    const bool is_spaced = line.text.find_first_of(" \t\xC2") == 1;
    return is_spaced && (line.text[0] == '*' || line.text[0] == '?') ? line.text[0] : '\0';
}

/// Where the name starts that a `->` or a Play leads to.
std::size_t link_in(const std::string& text) {
    for (const std::string_view sign : {"->", "@Play:"}) {
        if (const std::size_t at = text.find(sign); at != std::string::npos) {
            return text.find_first_not_of(" \t", at + sign.size());
        }
    }
    return std::string::npos;
}

bool is_link_option(const MarkedLine& line) { return sigil_of(line) == '*' && link_in(line.text) != std::string::npos; }

/// Two moves can give the very same script, and then neither is the truer. If one keeps twins in their order, this
/// marks `after` as that one would.
void prefer_twins_in_order(const MarkedLines& before, MarkedLines& after) {
    constexpr int seams_of_one_move = 3;
    std::map<std::string, std::deque<std::size_t>> positions;
    for (std::size_t i = 0; i < before.size(); ++i) {
        positions[before[i].text].push_back(i);
    }
    MarkedLines in_order = after;
    int seams = 0;
    std::size_t expected = 0;
    for (MarkedLine& line : in_order) {
        const std::size_t from = positions[line.text].front();
        positions[line.text].pop_front();
        line.mark = before[from].mark;
        seams += std::exchange(expected, from + 1) != from ? 1 : 0;
    }
    if (seams + (expected != before.size() ? 1 : 0) <= seams_of_one_move) {
        after = std::move(in_order);
    }
}

class Patcher {
  public:
    Patcher(const MarkedStory& story, std::uint64_t seed) : patch_{story, story, false, {}, {}}, dice_(seed) {}

    Patch make(PatchKind kind) {
        switch (kind) {
        case PatchKind::Insert: insert(); break;
        case PatchKind::InsertTwin: copy(false); break;
        case PatchKind::Delete: cut(pick_stretch(one_in(2))); break;
        case PatchKind::Duplicate: copy(true); break;
        case PatchKind::Reword: reword(); break;
        case PatchKind::Wrap: wrap(); break;
        case PatchKind::Move: move(); break;
        case PatchKind::MoveIntoPlay: move_into_play(); break;
        case PatchKind::MoveOutOfPlay: move_out_of_play(); break;
        case PatchKind::MoveNode: move_node(); break;
        }
        return std::move(patch_);
    }

  private:
    /// Whole statements of one depth, with their blocks.
    struct Stretch {
        MarkedScript* script;
        std::size_t begin;
        std::size_t end;

        MarkedLines& lines() const { return script->lines; }
        MarkedLines::iterator first() const { return lines().begin() + static_cast<std::ptrdiff_t>(begin); }
        MarkedLines::iterator stop() const { return lines().begin() + static_cast<std::ptrdiff_t>(end); }
    };

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(dice_.next() % count); }
    bool one_in(std::size_t count) { return below(count) == 0; }
    MarkedLine fresh(int depth, std::string text) { return {next_mark_--, depth, std::move(text)}; }

    MarkedScript& pick_scene() {
        for (;;) {
            if (MarkedScript& script = patch_.after[below(patch_.after.size())]; is_scene(script.name)) {
                return script;
            }
        }
    }

    /// Whether the line at `at` belongs to the same group or chain of guards as the statement above it.
    static bool goes_on(const MarkedLines& lines, std::size_t at) {
        std::size_t above = at - 1;
        while (lines[above].depth > lines[at].depth) {
            --above;
        }
        return lines[at].text.starts_with("[el") || lines[at].text == "-" || is_order(lines[above]) ||
               (lines[above].depth == lines[at].depth && sigil_of(lines[at]) != 0 &&
                sigil_of(lines[at]) == sigil_of(lines[above]));
    }

    Stretch stretch_from(MarkedScript& script, std::size_t begin, bool keeps_groups) {
        const MarkedLines& lines = script.lines;
        const int depth = lines[begin].depth;
        std::size_t end = begin + 1;
        for (std::size_t more = below(3); end < lines.size() && !is_header(lines[end]); ++end) {
            const bool is_part = lines[end].depth > depth || (keeps_groups && goes_on(lines, end));
            if (lines[end].depth < depth || (!is_part && more-- == 0)) {
                break;
            }
        }
        return {&script, begin, end};
    }

    Stretch pick_stretch(bool keeps_groups) {
        for (;;) {
            MarkedScript& script = pick_scene();
            const std::size_t at = below(script.lines.size());
            if (!is_header(script.lines[at]) && !(keeps_groups && goes_on(script.lines, at))) {
                return stretch_from(script, at, keeps_groups);
            }
        }
    }

    /// A statement of the same node as `near`.
    Stretch pick_beside(const Stretch& near) {
        const MarkedLines& lines = near.lines();
        std::size_t first = near.begin;
        std::size_t stop = near.begin;
        for (; !is_header(lines[first - 1]); --first) {
        }
        for (; stop < lines.size() && !is_header(lines[stop]); ++stop) {
        }
        const std::size_t at = first + below(stop - first);
        return {near.script, at, at};
    }

    static MarkedLines cut(const Stretch& stretch) {
        MarkedLines taken(stretch.first(), stretch.stop());
        stretch.lines().erase(stretch.first(), stretch.stop());
        return taken;
    }

    static MarkedLines at_depth(MarkedLines lines, int depth) {
        const int shift = depth - lines.front().depth;
        for (MarkedLine& line : lines) {
            line.depth += shift;
        }
        return lines;
    }

    static void put_above(const Stretch& place, const MarkedLines& lines) {
        const MarkedLines shifted = at_depth(lines, place.first()->depth);
        place.lines().insert(place.first(), shifted.begin(), shifted.end());
    }

    void note_moved(const MarkedLines& lines) {
        for (const MarkedLine& line : lines) {
            patch_.moved.insert(line.mark);
        }
    }

    void insert() {
        const Stretch place = pick_stretch(true);
        put_above(place, {fresh(0, one_in(2) ? "Something new." : "[once] Something new. #id:new")});
        patch_.is_harmless_if_tagged = true;
    }

    void copy(bool is_adjacent) {
        const Stretch original = pick_stretch(true);
        MarkedLines copies;
        for (const MarkedLine& line : MarkedLines(original.first(), original.stop())) {
            copies.push_back(fresh(line.depth, line.text.substr(0, line.text.find(" #id:"))));
        }
        if (!is_adjacent && one_in(2)) {
            copies.push_back(fresh(copies.front().depth, "Something new."));
        }
        patch_.is_harmless_if_tagged = is_adjacent && std::ranges::none_of(copies, is_link_option);
        if (is_adjacent && one_in(2)) {
            original.lines().insert(original.stop(), copies.begin(), copies.end());
        } else {
            put_above(is_adjacent ? original : pick_beside(original), copies);
        }
    }

    void reword() {
        std::string& text = pick_stretch(false).first()->text;
        for (const std::string_view words : {"well", "the rain stops", "*sighs*", "<b>no</b>", "creak", "It begins"}) {
            if (const std::size_t at = text.find(words); at < text.find(" #id:")) {
                text.replace(at, words.size(), "other words");
                break;
            }
        }
        patch_.is_harmless_if_tagged = true;
    }

    void wrap() {
        const Stretch stretch = pick_stretch(true);
        const int depth = stretch.first()->depth;
        std::for_each(stretch.first(), stretch.stop(), [](MarkedLine& line) { ++line.depth; });
        stretch.lines().insert(stretch.first(), fresh(depth, "[if gold > 3]"));
        patch_.is_harmless_if_tagged = true;
    }

    void move() {
        const Stretch from = pick_stretch(!one_in(4));
        const Stretch to = one_in(3) ? pick_beside(from) : pick_stretch(true);
        const LineMark below_it = to.first()->mark;
        if (to.script == from.script && to.begin >= from.begin && to.begin < from.end) {
            return;
        }
        const auto node_of = [](const Stretch& at) { return std::count_if(at.lines().begin(), at.first(), is_header); };
        const bool stays_in_node = to.script == from.script && node_of(to) == node_of(from);
        const MarkedLines before = from.lines();
        const MarkedLines lines = cut(from);
        note_moved(lines);
        const auto at =
            static_cast<std::size_t>(std::ranges::find(to.lines(), below_it, &MarkedLine::mark) - to.lines().begin());
        put_above({to.script, at, at}, lines);
        if (stays_in_node) {
            prefer_twins_in_order(before, to.lines());
        }
    }

    /// Gives the stretch, which is now the Play.
    Stretch move_into_play() {
        const Stretch stretch = pick_stretch(true);
        const MarkedLine play = fresh(stretch.first()->depth, "@Play: part");
        const MarkedLines lines = at_depth(cut(stretch), 0);
        note_moved(lines);
        patch_.play = play.mark;
        stretch.lines().insert(stretch.first(), play);
        stretch.lines().push_back(fresh(0, "== part"));
        stretch.lines().insert(stretch.lines().end(), lines.begin(), lines.end());
        patch_.is_harmless_if_tagged = std::ranges::none_of(lines, is_link_option);
        return stretch;
    }

    void move_out_of_play() {
        const Stretch stretch = move_into_play();
        MarkedLines& lines = patch_.before[static_cast<std::size_t>(stretch.script - patch_.after.data())].lines;
        std::size_t header = stretch.begin;
        for (; !is_header(lines[header]); --header) {
        }
        lines[header].text += " #was:part";
        // A save that has left the part by a link would go on under a Play that is gone.
        patch_.is_harmless_if_tagged = std::ranges::none_of(lines, [&](const MarkedLine& line) {
            return patch_.moved.contains(line.mark) && link_in(line.text) != std::string::npos;
        });
        std::swap(patch_.before, patch_.after);
    }

    void move_node() {
        MarkedScript& script = pick_scene();
        MarkedLines& lines = script.lines;
        const auto header = std::find_if(lines.rbegin(), lines.rend(), is_header).base() - 1;
        if (header == lines.begin()) {
            return;
        }
        const std::string graph = script.name.substr(0, script.name.find('.'));
        const std::string node = header->text.substr(header->text.find('n'), 2);
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            const std::size_t at = link_in(line->text);
            if (at != std::string::npos && line->text[at] == 'n' &&
                (line->text.substr(at, 2) == node) != (line > header)) {
                line->text.insert(at, line > header ? graph + "." : "annex.");
            }
        }
        header->text += " #was:" + graph + "." + node;
        // An assignment or a link does not take the position of its sequence to another graph.
        patch_.is_harmless_if_tagged = std::none_of(header, lines.end(), [](const MarkedLine& line) {
            return line.text.find("{sequence") != std::string::npos;
        });
        MarkedScript annex{"annex.dlg", {header, lines.end()}};
        lines.erase(header, lines.end());
        patch_.after.insert(patch_.after.begin(), std::move(annex));
    }

    Patch patch_;
    SplitMix64 dice_;
    LineMark next_mark_ = -1;
};

/// Drops blank lines and comments, and turns indentation into depths.
MarkedLines tidy_scene(const MarkedLines& lines) {
    MarkedLines tidy;
    std::vector<std::size_t> indents{0};
    for (const MarkedLine& line : lines) {
        std::string text = line.text.substr(0, std::min(line.text.find(" // why {"), line.text.find("  //#id:no")));
        text.erase(text.find_last_not_of(" \t") + 1);
        const std::size_t indent = text.find_first_not_of(" \t");
        if (indent == std::string::npos || text.compare(indent, 2, "//") == 0) {
            continue;
        }
        std::erase_if(indents, [&](std::size_t outer) { return outer >= indent; });
        tidy.push_back({line.mark, static_cast<int>(indents.size()), text.substr(indent)});
        indents.push_back(indent);
    }
    return tidy;
}

} // namespace

MarkedStory mark_lines(const Files& files) {
    MarkedStory story;
    LineMark mark = 0;
    for (const auto& [name, text] : files) {
        MarkedLines lines;
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            lines.push_back({mark++, 0, line});
        }
        story.push_back({name, is_scene(name) ? tidy_scene(lines) : lines});
    }
    return story;
}

Files files_of(const MarkedStory& story) {
    Files files;
    for (const MarkedScript& script : story) {
        std::string text;
        for (const MarkedLine& line : script.lines) {
            text += std::string(static_cast<std::size_t>(line.depth) * 4, ' ') + line.text + "\n";
        }
        files.emplace_back(script.name, std::move(text));
    }
    return files;
}

Patch random_patch(const MarkedStory& story, PatchKind kind, std::uint64_t seed) {
    return Patcher(story, seed).make(kind);
}

} // namespace plotc::test

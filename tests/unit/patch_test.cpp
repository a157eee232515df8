// Whenever compat passes a patch, every old save goes on from where the patcher knows that it stood.
#include "compat/compat.hpp"
#include "edit/tagging.hpp"
#include "plotc/player.hpp"
#include "plotc/yarn.hpp"
#include "random_patch.hpp"
#include "random_story.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <functional>
#include <map>

namespace plotc::test {
namespace {

using LineMarks = std::vector<LineMark>;

/// A compiled story that knows the mark of each step's line.
struct MarkedBuild {
    explicit MarkedBuild(const MarkedStory& marked) : compilation(compile_files(files_of(marked))) {
        std::map<std::pair<FileId, std::size_t>, LineMark> by_line_end;
        for (const FileId file : compilation.project.sources.ids()) {
            std::size_t end = 0;
            for (const MarkedLine& line : marked[raw(file)].lines) {
                end = compilation.project.sources[file].text.find('\n', end) + 1;
                by_line_end[{file, end}] = line.mark;
            }
        }
        for (const StepSource& step : compilation.story.steps) {
            marks.add(by_line_end.upper_bound({step.span.file, step.span.begin})->second);
        }
        for (const StepId id : bundle().steps.ids()) {
            for (CodeId at = bundle().steps[id].operands; at != none<CodeId> && bundle().code[at].op != Op::Done;
                 at = following(at)) {
                if (bundle().code[at].op == Op::Turn) {
                    form_marks[FormId{bundle().code[at].a}] = marks[id];
                }
            }
        }
    }

    const Bundle& bundle() const { return compilation.story.bundle; }

    /// The line that the innermost frame stands at, or each option of its menu.
    LineMarks place_of(const State& state) const {
        if (state.stack.empty() || state.last == none<StepId>) {
            return {};
        }
        if (bundle().steps[state.last].action != Action::Menu) {
            return {marks[state.last]};
        }
        LineMarks options;
        for (StepId at = bundle().steps[state.last].next; at != none<StepId>; at = bundle().steps[at].other) {
            options.push_back(marks[at]);
        }
        return options;
    }

    LineMarks callers_of(const State& state) const {
        LineMarks plays;
        for (std::size_t i = 0; i + 1 < state.stack.size(); ++i) {
            plays.push_back(marks[state.stack[i].step]);
        }
        return plays;
    }

    /// The name of a declared instance. A graph that runs as itself has none here, since its lines may leave it.
    std::string declared_name(InstanceId id) const {
        return raw(id) < bundle().graphs.size() ? "" : bundle().instances[id].name;
    }

    std::set<std::pair<std::string, LineMark>> onces_of(const State& state) const {
        std::set<std::pair<std::string, LineMark>> spent;
        for (const auto& [key, is_spent] : state.spent.items()) {
            CHECK(bundle().instances[key.first].graph == bundle().nodes[bundle().node_of(key.second)].graph);
            spent.emplace(declared_name(key.first), marks[key.second]);
        }
        return spent;
    }

    /// By the mark of each node's `==` line.
    std::map<std::pair<std::string, LineMark>, int> visits_of(const State& state) const {
        std::map<std::pair<std::string, LineMark>, int> visits;
        for (const auto& [key, count] : state.visits.items()) {
            const StepId end{raw(bundle().nodes[key.second].steps.stop) - 1};
            visits[{declared_name(key.first), marks[end]}] = count;
        }
        return visits;
    }

    /// How far the sequences in statements have got, by the mark of each one's line.
    std::multiset<std::pair<LineMark, std::int32_t>> sequences_of(const State& state) const {
        std::multiset<std::pair<LineMark, std::int32_t>> sequences;
        for (const auto& [key, position] : state.positions.items()) {
            const Form& form = bundle().forms[key.second];
            if (form.order == Order::Sequence && form.parts > 1 && form_marks.contains(key.second)) {
                sequences.emplace(form_marks.at(key.second), position.shown.back());
            }
        }
        return sequences;
    }

    /// Of every frame, outermost first. A link is left out, since its node may have a new name.
    std::vector<std::string> arguments_of(const State& state) const {
        std::vector<std::string> shown;
        for (const Arguments& arguments : state.arguments) {
            for (const Value& value : arguments.values) {
                shown.push_back(std::holds_alternative<Link>(value) ? "" : to_text(bundle(), value));
            }
        }
        return shown;
    }

    /// Whether `inner` can run straight under the Play at `outer`.
    bool can_nest(const Frame& outer, const Frame& inner) const {
        if (is_computed_link(bundle(), bundle().steps[outer.step])) {
            return true;
        }
        std::vector<NodeId> nodes{compilation.story.target_of(outer.step, outer.instance).value_or(Link{}).node};
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            for (const StepId id : bundle().nodes[nodes[i]].steps) {
                const bool is_jump = bundle().steps[id].follows_link() && bundle().steps[id].action != Action::Play;
                if (is_jump && is_computed_link(bundle(), bundle().steps[id])) {
                    return true;
                }
                const Link to = is_jump ? compilation.story.target_of(id, outer.instance).value_or(Link{}) : Link{};
                if (to.is_place() && std::ranges::count(nodes, to.node) == 0) {
                    nodes.push_back(to.node);
                }
            }
        }
        return std::ranges::count(nodes, inner.node) > 0;
    }

    Compilation compilation;
    Table<StepId, LineMark> marks;
    std::map<FormId, LineMark> form_marks;
};

Files with_all_ids(Files files) {
    const Compilation plain = compile_files(files);
    for (const FileEdits& change : prove_edits(plain, tag_scripts(plain).edits, Promise::SameStory)) {
        files.at(raw(change.file)).second = edited_text(plain.project.sources, change);
    }
    return files;
}

/// Chance alone gives a node few twins.
Files with_twins(Files files, std::uint64_t seed) {
    for (std::uint64_t copy = 0; copy < 4; ++copy) {
        Files more = files_of(random_patch(mark_lines(files), PatchKind::InsertTwin, ~(seed * 4 + copy)).after);
        if (!compile_files(more).has_errors()) {
            files = std::move(more);
        }
    }
    return files;
}

/// Calls `visit` after every event and every choice of some runs.
void play_for_saves(const Bundle& bundle, std::uint64_t seed, const std::function<void(const Player&)>& visit) {
    constexpr int most_events = 25;
    Player player(bundle, seed);
    for (const Signature& function : bundle.functions) {
        player.provide(function.name, [&function](std::span<const Value>) { return zero_of(function.result); });
    }
    SplitMix64 chooser(~seed);
    for (const Entry& entry : bundle.entries) {
        player.start(entry.link);
        for (int count = 0; count < most_events && player.is_running(); ++count) {
            const Event event = player.next();
            visit(player);
            if (const auto* menu = std::get_if<Menu>(&event)) {
                player.choose(static_cast<std::size_t>(chooser.next() % menu->options.size()));
                visit(player);
            }
        }
    }
}

class PatchTrial {
  public:
    PatchTrial(Patch patch, PatchKind kind)
        : patch_(std::move(patch)), kind_(kind), old_(patch_.before), now_(patch_.after) {}

    bool compiles() const { return !old_.compilation.has_errors() && !now_.compilation.has_errors(); }
    bool is_harmless_if_tagged() const { return patch_.is_harmless_if_tagged; }

    std::string findings() const {
        Diagnostics found;
        check_compat(old_.bundle(), now_.compilation.story, now_.compilation.project.sources, found);
        std::string text;
        for (const Diagnostic& each : found) {
            text += each.message + "\n";
        }
        return text;
    }

    /// The scripts that differ, before and after.
    std::string show() const {
        const std::array versions{files_of(patch_.before), files_of(patch_.after)};
        std::string text;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const auto& file : versions.at(side)) {
                if (std::ranges::count(versions.at(1 - side), file) == 0) {
                    text += (side == 0 ? "--- old " : "--- new ") + file.first + "\n" + file.second;
                }
            }
        }
        return text;
    }

    /// Gives the number of saves that stood in what the patch has moved.
    int check_saves(std::uint64_t seed, bool is_tagged) const {
        int in_moved = 0;
        Player later(now_.bundle());
        play_for_saves(old_.bundle(), seed, [&](const Player& player) {
            const std::string save = player.save();
            CAPTURE(save);
            REQUIRE(later.load(save).losses.empty());
            REQUIRE(now_.onces_of(later.state()) == old_.onces_of(player.state()));
            REQUIRE(
                (kind_ == PatchKind::MoveOutOfPlay || now_.visits_of(later.state()) == old_.visits_of(player.state())));
            REQUIRE(
                (kind_ == PatchKind::Move || now_.arguments_of(later.state()) == old_.arguments_of(player.state())));
            // Untagged assignments that say the same can trade their sequences, which then say the same too.
            if (is_tagged) {
                check_sequences(player.state(), later.state());
            }
            REQUIRE(later.is_running() == player.is_running());
            if (player.is_running()) {
                in_moved += check_stack(player.state(), later.state()) ? 1 : 0;
            }
        });
        return in_moved;
    }

  private:
    bool has_moved(LineMark mark) const { return patch_.moved.contains(mark); }

    void check_sequences(const State& saved, const State& loaded) const {
        auto expected = old_.sequences_of(saved);
        std::erase_if(expected, [&](const auto& each) { return std::ranges::count(now_.marks, each.first) == 0; });
        REQUIRE(now_.sequences_of(loaded) == expected);
    }

    /// Whether a frame stood in what has moved.
    bool check_stack(const State& saved, const State& loaded) const {
        const LineMarks place = old_.place_of(saved);
        const LineMarks found = now_.place_of(loaded);
        CAPTURE(place, found);
        REQUIRE(std::ranges::find_first_of(place, found) != place.end());

        LineMarks frames = old_.callers_of(saved);
        const auto moved_part = std::ranges::find_if(place, [&](LineMark mark) { return has_moved(mark); });
        frames.push_back(moved_part != place.end() ? *moved_part : place.front());
        const bool is_in_moved = std::ranges::any_of(frames, [&](LineMark mark) { return has_moved(mark); });
        if (kind_ == PatchKind::Move && is_in_moved) {
            // No one caller is right for what was put just anywhere, but it must be one that can get there.
            for (std::size_t i = 1; i < loaded.stack.size(); ++i) {
                const LineMark mark = i + 1 < loaded.stack.size() ? now_.marks[loaded.stack[i].step] : found.front();
                REQUIRE((!has_moved(mark) || now_.can_nest(loaded.stack[i - 1], loaded.stack[i])));
            }
            return true;
        }
        LineMarks callers;
        for (const LineMark mark : frames) {
            if (kind_ == PatchKind::MoveIntoPlay && has_moved(mark)) {
                callers.push_back(patch_.play.value_or(0));
            }
            if (mark != patch_.play) {
                callers.push_back(mark);
            }
        }
        callers.pop_back();
        REQUIRE(now_.callers_of(loaded) == callers);
        return is_in_moved;
    }

    const Patch patch_;
    const PatchKind kind_;
    const MarkedBuild old_;
    const MarkedBuild now_;
};

} // namespace

TEST_CASE("A patch that compat passes leaves every save where it stood, and a harmless one passes") {
    const int stories = random_story_count(60, 16);
    std::map<PatchKind, int> passed;
    std::map<PatchKind, int> refused;
    std::map<PatchKind, int> saves_in_moved;
    const auto has_met_each_move = [&] {
        return std::ranges::all_of(std::array{PatchKind::Move, PatchKind::MoveIntoPlay, PatchKind::MoveOutOfPlay},
                                   [&](PatchKind kind) { return saves_in_moved[kind] > 0; });
    };
    for (int number = 0; number < stories * (has_met_each_move() ? 1 : 10); ++number) {
        const auto seed = static_cast<std::uint64_t>(number);
        const bool is_tagged = number % 2 == 0;
        const Files files = with_twins(random_story(seed, number % 4 < 2 ? StoryKind::Plain : StoryKind::Varied), seed);
        const MarkedStory story = mark_lines(is_tagged ? with_all_ids(files) : files);
        for (int index = 0; index < patch_kinds; ++index) {
            const auto kind = static_cast<PatchKind>(index);
            const PatchTrial trial(random_patch(story, kind, seed * patch_kinds + raw(kind)), kind);
            if (!trial.compiles()) {
                continue;
            }
            const std::string findings = trial.findings();
            INFO("seed " << seed << ", kind " << index << "\n" << trial.show() << findings);
            REQUIRE((findings.empty() || !is_tagged || !trial.is_harmless_if_tagged()));
            ++(findings.empty() ? passed : refused)[kind];
            saves_in_moved[kind] += findings.empty() ? trial.check_saves(seed, is_tagged) : 0;
        }
    }
    // The property would hold of a compat that refused everything, and of patches that no save met.
    CHECK(passed.size() == patch_kinds);
    CHECK(refused[PatchKind::InsertTwin] > 0);
    CHECK(has_met_each_move());
}

} // namespace plotc::test

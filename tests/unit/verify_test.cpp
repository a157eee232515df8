// Holds verify to a plain exhaustive search, which knows nothing but the runtime, on small random stories.
#include "base/digraph.hpp"
#include "plotc/player.hpp"
#include "support.hpp"
#include "verify/verify.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <set>

namespace plotc::test {
namespace {

/// Stories with few states. Every guarded statement starts with a line of its own, which shows that its guard held.
class TinyStoryWriter {
  public:
    explicit TinyStoryWriter(std::uint64_t seed) : dice_(seed) {}

    std::string write() {
        std::string text = "var a = false\nvar b = true\nvar n: int 0..3 = 1\nextern e: int 0..2\nfunction f(): bool\n";
        for (int node = 0; node < 3; ++node) {
            text += "== n" + std::to_string(node) +
                    (node == 2 ? "" : any({"", " #entry", " #entry:once", " #entry:once"})) + "\n";
            text += node == 2 ? any({"", "[if a] ", "[if n > 1] "}) + "Hello #id:hello\n" : "Hello\n";
            for (int count = dice_.between(1, 2); count > 0; --count) {
                text += statement(node);
            }
        }
        return text;
    }

  private:
    std::string any(const std::vector<std::string>& words) { return words[dice_.next() % words.size()]; }

    /// `e` and `f()` each multiply the plain search's states, so most stories do without.
    std::string any_allowed(const std::vector<std::string>& words) {
        while (true) {
            std::string word = any(words);
            const bool reads_e = word.starts_with("e ") || word.ends_with(" e\n");
            if ((!reads_e || inputs_ == 0) && (word.find("f()") == std::string::npos || inputs_ == 1)) {
                return word;
            }
        }
    }

    std::string condition() {
        const std::vector<std::string> atoms{
            "a",     "not a",  "b",   "not b",   "n > 1",       "n == 0",         "n < 3",      "n % 2 == 0",
            "e > 1", "e == n", "f()", "not f()", "seen(hello)", "visits(n1) > 0", "2 / n == 1", "a == b"};
        const std::string first = any_allowed(atoms);
        const std::string joint = any({"", "", " and ", " and ", " or "});
        return joint.empty() ? first : first + joint + any_allowed(atoms);
    }

    std::string guard() {
        const std::string test = condition();
        return any({"[if " + test + "] ", "[if " + test + "] ", "[once if " + test + "] ", "[once] ", ""});
    }

    std::string block(int node) {
        std::string text = any_allowed(
            {"", "    ~ a = true\n", "    ~ a = not a\n", "    ~ b = false\n", "    ~ n += 1\n", "    ~ n -= 1\n",
             "    ~ n = e\n", "    ~ n = min(n + 1, 3)\n", "    ~ b = f()\n", "    ~ n = random(0, 1) * 2\n"});
        const std::string own = "    -> n" + std::to_string(node) + "\n";
        return text + (node == 2 ? any({"", "", own, "    -> END\n"})
                                 : any({"", own, own, "    -> n0\n", "    -> n1\n", "    -> n2\n", "    @Play: n2\n"}));
    }

    std::string statement(int node) {
        const std::string sigil = any({"* ", "* ", "? ", ""});
        std::string text;
        for (int count = sigil.empty() ? 1 : dice_.between(1, 3); count > 0; --count) {
            const std::string test = guard();
            text +=
                test.empty() && sigil.empty() ? "Words\n" : sigil + test + (sigil.empty() ? "\n    " : "") + "Words\n";
            text += test.empty() && sigil.empty() ? "" : block(node);
        }
        return text + (sigil == "* " ? any({"", "", "", "* -> n2\n", "* [else] Nothing\n"}) : "") +
               (sigil.empty() ? "" : "-\n");
    }

    SplitMix64 dice_;
    std::int32_t inputs_ = dice_.between(0, 3);
};

using Spotted = std::set<std::pair<Rule, Span>>;

/// Every state, with the game picking `e` and `f()` anew after each event.
class PlainSearch final : public Host {
  public:
    PlainSearch(const Story& story, std::size_t most_states)
        : story_(story), bundle_(story.bundle), e_(*bundle_.find_variable("e")) {
        for (const Instruction& instruction : bundle_.code) {
            reads_e_ |= instruction.op == Op::Get && instruction.a == raw(e_);
            calls_f_ |= instruction.op == Op::Call;
        }
        visit({initial_state(bundle_), 0, false}, false);
        for (from_ = 0; from_ < worlds_.size(); ++from_) {
            if (worlds_.size() > most_states) {
                is_small = false;
                return;
            }
            expand(World(worlds_[from_]));
        }
        find_stuck();
        for (const StepId guard : tested_) {
            if (bundle_.steps[guard].guard != none<CodeId> && !held_.contains(guard)) {
                found.emplace(Rule::DeadBranch, Span(story.steps[guard].span.file, story.steps[guard].guard));
            }
        }
    }

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        faces_ = high - low + 1;
        return low + face_;
    }
    Value call(FunctionId /*function*/, std::span<const Value> /*arguments*/) override { return answer_; }

    bool is_stuck(State state) const {
        state.offered.clear();
        state.variables[e_] = 0;
        const std::vector<std::uint32_t> key = key_of({state, 0, false});
        return std::ranges::any_of(stuck_, [&](std::uint32_t id) {
            return key_of({without_e(worlds_[id].state), 0, false}) == key;
        });
    }

    bool is_small = true;
    Spotted found;
    std::vector<std::set<Span>> traps; ///< The nodes of each.
    std::set<Span> stuck_nodes;
    std::set<StepId> lines;

  private:
    struct World {
        State state;
        std::uint32_t started;
        bool answer;
    };

    State without_e(State state) const {
        state.variables[e_] = 0;
        return state;
    }

    std::vector<std::uint32_t> key_of(const World& world) const {
        const State& state = world.state;
        std::vector<std::uint32_t> key{world.started, world.answer ? 1U : 0U,
                                       static_cast<std::uint32_t>(state.seen.size()),
                                       state.visits.find(InstanceId{}, NodeId{1}) != nullptr ? 1U : 0U};
        for (const Value& value : state.variables) {
            key.push_back(static_cast<std::uint32_t>(value.index() == 0 ? static_cast<int>(as<bool>(value))
                                                                        : as<std::int32_t>(value)));
        }
        for (const auto& item : state.spent.items()) {
            key.push_back(raw(item.first.second));
        }
        for (const Frame& frame : state.stack) {
            key.push_back(~raw(frame.step));
        }
        return key;
    }

    /// A line or a command reads nothing in these stories, so the game's turn can wait until after it.
    void visit(World world, bool game_has_control) {
        const bool is_idle =
            world.state.stack.empty() || bundle_.steps[world.state.stack.back().step].action == Action::Line;
        for (std::int32_t pick = 0; pick < (game_has_control && !is_idle ? 6 : 1); ++pick) {
            if ((pick / 2 > 0 && !reads_e_) || (pick % 2 > 0 && !calls_f_)) {
                continue;
            }
            if (game_has_control || is_idle) {
                world.state.variables[e_] = pick / 2;
                world.answer = pick % 2 == 1;
            }
            const auto [place, is_new] = ids_.emplace(key_of(world), static_cast<std::uint32_t>(worlds_.size()));
            if (is_new) {
                worlds_.push_back(world);
            }
            links_.push_back({from_, place->second});
        }
    }

    void expand(const World& world) {
        for (std::uint32_t i = 0; world.state.stack.empty() && i < bundle_.entries.size(); ++i) {
            if ((world.started >> i & 1U) == 0) {
                World next{world.state, world.started | (bundle_.entries[i].once ? 1U << i : 0U), false};
                start(bundle_, next.state, bundle_.entries[i].link);
                visit(next, true);
            }
        }
        answer_ = world.answer;
        for (face_ = 0, faces_ = 1; !world.state.stack.empty() && face_ < faces_; ++face_) {
            World next = world;
            const std::optional<Event> event = step(bundle_, next.state, *this);
            observe(world.state.stack.back().step, next.state, event);
            for (std::size_t i = 0; i < next.state.offered.size(); ++i) {
                World chosen = next;
                choose(bundle_, chosen.state, i);
                visit(chosen, true);
            }
            if (next.state.offered.empty()) {
                visit(next, event.has_value());
            }
        }
    }

    void observe(StepId id, const State& after, const std::optional<Event>& event) {
        const Step& step = bundle_.steps[id];
        const bool is_group = step.action == Action::Menu || step.action == Action::Select;
        if (event && std::holds_alternative<Faulted>(*event)) {
            found.emplace(Rule::RuntimeFault, story_.steps[is_group ? faulty_member(id, after) : id].span);
            return;
        }
        const Opening borrowed = opening_of(bundle_, NodeId{2});
        if (step.action == Action::Line) {
            lines.insert(id);
        } else if (step.action == Action::Branch) {
            tested_.insert(id);
            held_.insert(after.stack.back().step == step.next ? id : none<StepId>);
        } else if (step.action == Action::Menu && !event &&
                   story_.steps[id].origin != StepSource::Origin::GroupWithElse) {
            found.emplace(Rule::EmptyMenu, story_.steps[id].span);
        }
        for (StepId member = is_group ? step.next : none<StepId>; member != none<StepId>;
             member = bundle_.steps[member].other) {
            const bool is_link = bundle_.steps[member].action == Action::LinkOption;
            const StepId guard = is_link && borrowed.guard != none<StepId> ? borrowed.guard : member;
            tested_.insert(guard);
            if (std::ranges::count(after.offered, member, &Offer::step) > 0 ||
                after.stack.back().step == bundle_.steps[member].next) {
                held_.insert(step.action == Action::Select || event ? guard : none<StepId>);
                if (is_link) {
                    lines.insert(borrowed.line);
                }
            }
        }
    }

    StepId faulty_member(StepId group, const State& state) {
        StepId member = bundle_.steps[group].next;
        try {
            for (;; member = bundle_.steps[member].other) {
                if (state.spent.find(InstanceId{}, member) == nullptr) {
                    evaluate(bundle_, state, *this, bundle_.steps[member].guard, InstanceId{});
                }
            }
        } catch (const Fault&) {
            return member;
        }
    }

    void find_stuck() {
        const Digraph graph(worlds_.size(), links_);
        const Components components = find_components(graph);
        std::vector<bool> ends(components.is_cycle.size(), false);
        std::vector<bool> leaves = ends;
        for (const std::uint32_t id : components.order) {
            const std::uint32_t own = components.of[id];
            ends[own] = ends[own] || worlds_[id].state.stack.empty();
            for (const std::uint32_t next : graph.successors(id)) {
                ends[own] = ends[own] || ends[components.of[next]];
                leaves[own] = leaves[own] || components.of[next] != own;
            }
        }
        std::map<std::uint32_t, std::set<Span>> closed;
        for (std::uint32_t id = 0; id < worlds_.size(); ++id) {
            if (!ends[components.of[id]]) {
                stuck_.push_back(id);
                const Span node = story_.declared_at(worlds_[id].state.stack.back().node);
                stuck_nodes.insert(node);
                if (!leaves[components.of[id]]) {
                    closed[components.of[id]].insert(node);
                }
            }
        }
        for (const auto& [component, nodes] : closed) {
            traps.push_back(nodes);
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    VariableId e_;
    std::vector<World> worlds_;
    std::map<std::vector<std::uint32_t>, std::uint32_t> ids_;
    std::vector<Digraph::Edge> links_;
    std::vector<std::uint32_t> stuck_;
    std::set<StepId> tested_;
    std::set<StepId> held_;
    std::uint32_t from_ = 0;
    std::int32_t face_ = 0;
    std::int32_t faces_ = 1;
    bool answer_ = false;
    bool reads_e_ = false;
    bool calls_f_ = false;
};

void hold_to_plain_search(const Compilation& compilation, const PlainSearch& plain, const verify::Settings& settings,
                          std::map<Rule, int>& met) {
    const Story& story = compilation.story;
    Diagnostics diagnostics;
    const verify::Verdict verdict = verify::verify_story(compilation.project.sources, story, settings, diagnostics);
    INFO("surveys: " << settings.surveys);
    REQUIRE(verdict.is_complete);
    Spotted found;
    std::set<Span> locks;
    for (const Diagnostic& diagnostic : diagnostics) {
        ++met[diagnostic.rule];
        if (diagnostic.rule != Rule::SoftLock) {
            found.emplace(diagnostic.rule, diagnostic.span);
            continue;
        }
        REQUIRE(plain.stuck_nodes.contains(diagnostic.span));
        locks.insert(diagnostic.span);
        for (const Note& note : diagnostic.notes) {
            locks.insert(note.span);
        }
    }
    REQUIRE((found == plain.found));
    REQUIRE(verdict.lines.reached == plain.lines.size());
    for (const std::set<Span>& trap : plain.traps) {
        REQUIRE(std::ranges::any_of(trap, [&](Span node) { return locks.contains(node); }));
    }
    for (const verify::Verdict::Proof& proof : verdict.proofs) {
        JsonWriter json;
        verify::write_witness(json, story.bundle, proof.witness);
        Event last;
        const State state = verify::replay(story.bundle, verify::read_witness(story.bundle, json.finish(), "it"),
                                           {[&](const Event& event) { last = event; }});
        if (proof.rule == Rule::SoftLock) {
            REQUIRE((story.declared_at(state.stack.back().node) == proof.span));
            REQUIRE(plain.is_stuck(state));
        } else if (proof.rule == Rule::RuntimeFault) {
            // The runtime gives a group as the place of a fault in one of its members.
            const StepId at = std::get<Faulted>(last).place.step;
            const Step& step = story.bundle.steps[at];
            bool is_there = story.steps[at].span == proof.span;
            for (StepId member = step.action == Action::Menu || step.action == Action::Select ? step.next
                                                                                              : none<StepId>;
                 member != none<StepId>; member = story.bundle.steps[member].other) {
                is_there = is_there || story.steps[member].span == proof.span;
            }
            REQUIRE(is_there);
        } else {
            REQUIRE(std::get<Menu>(last).options.empty());
        }
    }
}

} // namespace

TEST_CASE("verify finds what a plain exhaustive search finds") {
    int stories = random_story_count(2000, 150);
    std::map<Rule, int> met;
    for (std::uint64_t seed = 0; stories > 0; ++seed) {
        const std::string text = TinyStoryWriter(seed).write();
        const Compilation compilation = compile_files({{"story.dlg", text}});
        INFO("seed " << seed << "\n" << text);
        REQUIRE(seed < 100'000);
        if (compilation.has_errors()) {
            continue;
        }
        if (const PlainSearch plain(compilation.story, seed % 16 == 0 ? 3000 : 250); plain.is_small) {
            --stories;
            hold_to_plain_search(compilation, plain, {}, met);
            hold_to_plain_search(compilation, plain, {.surveys = false, .wanders = seed % 2 == 0}, met);
        }
    }
    REQUIRE(met.size() == 4);
}

TEST_CASE("the catalogue's examples of verify's rules are true") {
    for (const Rule rule : {Rule::DeadBranch, Rule::EmptyMenu, Rule::SoftLock, Rule::RuntimeFault}) {
        for (const bool is_bad : {true, false}) {
            const Compilation compilation =
                compile_files({{"story.dlg", std::string(is_bad ? info_of(rule).bad : info_of(rule).good)}});
            Diagnostics diagnostics;
            verify::verify_story(compilation.project.sources, compilation.story, {}, diagnostics);
            INFO(info_of(rule).name);
            REQUIRE(compilation.findings.empty());
            REQUIRE(diagnostics.size() == (is_bad ? 1 : 0));
            REQUIRE((!is_bad || diagnostics.front().rule == rule));
        }
    }
}

} // namespace plotc::test

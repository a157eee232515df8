// Holds verify to a plain exhaustive search, which knows nothing but the runtime, on small random Yarn stories.
#include "plain_claims.hpp"
#include "plotc/player.hpp"
#include "support.hpp"
#include "verify/verify.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <set>

namespace plotc::test {
namespace {

/// Stories with few states, in which nothing is left to the game. No step rolls more than one die.
class TinyYarnWriter {
  public:
    explicit TinyYarnWriter(std::uint64_t seed) : dice_(seed) {}

    std::string write() {
        // What follows `<<stop>>` keeps the variables from being the game's, and the other nodes from being entries.
        std::string text = "title: Begin\n---\n<<enum Size>>\n<<case Small = 1>>\n<<case Big = 3>>\n<<endenum>>\n"
                           "<<declare $a = false>>\n<<declare $n = 1>>\n<<declare $m = 0>>\n<<declare $x = 0>>\n"
                           "<<declare $to = \"n1\">>\n<<declare $size = Size.Small>>\n<<declare $ahead = $n > $m>>\n" +
                           any({"<<jump n0>>\n", "<<once>>\n<<jump n0>>\n<<endonce>>\n"}) +
                           "<<stop>>\n<<set $a = true>>\n<<set $n = 0>>\n<<set $m = 1>>\n<<set $x = 1>>\n"
                           "<<set $to = \"n0\">>\n<<set $size = Size.Big>>\n<<detour n1>>\n<<detour n2>>\n===\n";
        for (int node = 0; node < 4; ++node) {
            text += "title: n" + std::to_string(std::min(node, 2)) + "\n";
            text += node < 2 ? "" : "when: " + any({"always", "once", atom(), "once if " + atom()}) + "\n";
            text += "---\nHello\n";
            for (int count = node < 2 ? dice_.between(1, 2) : 1; count > 0; --count) {
                text += statement(node) + "Then\n";
            }
            text += "===\n";
        }
        const std::string first = condition();
        return text.insert(text.find("<<declare"), "<<declare $claim = (" + first + ") or (" + atom() + ")>>\n");
    }

  private:
    std::string any(const std::vector<std::string>& words) { return words[dice_.next() % words.size()]; }

    std::string atom() {
        return any({"$a",
                    "not $a",
                    "$n > 1",
                    "$n == 0",
                    "$n <= 2",
                    "$n % 2 == 0",
                    "$ahead",
                    "$m >= $n",
                    "$n > $m * 1.5",
                    "$n + $m == 3",
                    "$x >= 0.5",
                    "round($x) == 0",
                    "inc($x) == 2",
                    "int(-$x) < 0",
                    "decimal($x) > 0",
                    "dec($x) < 0",
                    "floor($n / 2) == 1",
                    "$to == \"n0\"",
                    "$size == Size.Big",
                    "number($a) == $n",
                    "bool($m)",
                    "visited(\"n1\")",
                    "visited_count(\"n2\") > 1",
                    "visited($to)"});
    }

    std::string condition() {
        const std::string first = atom();
        const std::string joint = any({"", "", " and ", " and ", " or ", " xor "});
        return joint.empty() ? first : "(" + first + ")" + joint + "(" + atom() + ")";
    }

    std::string block(int node) {
        const std::string change =
            any({"Words", "<<set $a = true>>", "<<set $a = not $a>>", "<<set $n = min($n + 1, 3)>>",
                 "<<set $n = max($n - 1, 0)>>", "<<once>>\n    <<set $m += 2>>\n    <<endonce>>",
                 "<<if $n < 3>>\n    <<set $n += 1>>\n    <<endif>>", "<<set $m = $n>>", "<<set $n = dice(2)>>",
                 "<<set $m = random_range(0, $n)>>", "<<set $x = $n / 2>>", "<<set $n = ceil($x)>>", "Each {6 / $n}",
                 "Left {5 % $m}", "<<set $to = \"n0\">>", "<<set $to = \"nowhere\">>", "<<set $size = Size.Big>>",
                 "<<set $n = number($size)>>"});
        const std::string own = "<<jump n" + std::to_string(node) + ">>";
        return "    " + change + "\n    " +
               (node >= 2 ? any({"Words", "Words", "<<return>>", "<<stop>>", "<<jump n0>>", "<<jump n2>>"})
                          : any({"Words", own, own, "<<jump n0>>", "<<jump n1>>", "<<detour n2>>", "<<jump {$to}>>"})) +
               "\n";
    }

    std::string statement(int node) {
        const std::string sigil = any({"-> ", "-> ", "=> ", ""});
        std::string text;
        for (int count = dice_.between(1, 3); count > 0; --count) {
            std::string test = condition();
            if (sigil.empty()) {
                test =
                    any({test, test, test, "has_any_content(\"n2\")", "has_any_content($to)", "$n > 0 and 2 / $n > 1"});
                text += (text.empty() ? "<<if " : "<<elseif ") + test + ">>\n";
            } else {
                text += sigil + "Words" +
                        any({" <<if " + test + ">>", " <<if " + test + ">>", " <<once if " + test + ">>", " <<once>>",
                             ""}) +
                        "\n";
            }
            text += block(node);
        }
        return sigil.empty() ? text + "<<endif>>\n" : text;
    }

    SplitMix64 dice_;
};

class PlainYarnSearch final : public Host {
  public:
    PlainYarnSearch(const Compilation& compilation, std::size_t most_states)
        : sources_(compilation.project.sources), story_(compilation.story), bundle_(story_.bundle) {
        State first = initial_state(bundle_);
        first.is_strict = true;
        first.saliency = Saliency::Random;
        visit(first);
        chart.links.clear();
        for (from_ = 0; from_ < states_.size(); ++from_) {
            if (states_.size() > most_states) {
                return;
            }
            expand(State(states_[from_]));
        }
        is_small = true;
        find_traps();
        for (const StepId id : tested_) {
            if (bundle_.steps[id].guard != none<CodeId> && !held_.contains(id)) {
                found.emplace(Rule::DeadBranch, guard_of(id));
            }
        }
    }

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        faces_ = high - low + 1;
        return low + face_;
    }
    Value call(FunctionId /*function*/, std::span<const Value> /*arguments*/) override { return false; }

    bool is_stuck(const State& state) const { return !can_end_.at(ids_.at(key_of(state))); }

    bool ends_in(const verify::Witness& /*witness*/, const State& end, const std::set<std::uint32_t>& states) const {
        return states.contains(ids_.at(key_of(end)));
    }
    bool may_fail(const State& state, CodeId condition) { return !holds_in(bundle_, state, *this, condition); }

    bool is_small = false;
    PlainChart chart;
    std::set<std::pair<Rule, Span>> found;
    std::vector<std::set<Span>> traps; ///< The nodes of each.
    std::set<StepId> lines;

  private:
    Span guard_of(StepId id) const { return {story_.steps[id].span.file, story_.steps[id].guard}; }

    std::string key_of(const State& state) const {
        std::string key;
        for (const Value& value : state.variables) {
            key += to_text(bundle_, value) + ",";
        }
        for (const char* title : {"n0", "n1", "n2"}) {
            const Link link = *bundle_.find_title(title);
            const std::int32_t* count = state.visits.find(link.instance, link.node);
            key += std::to_string(count == nullptr ? 0 : std::min(*count, title[1] == '2' ? 2 : 1));
        }
        for (const auto& item : state.spent.items()) {
            key += "-" + std::to_string(raw(item.first.second));
        }
        for (const Frame& frame : state.stack) {
            key += "/" + std::to_string(raw(frame.step));
        }
        return key;
    }

    void visit(const State& state) {
        const auto [place, is_new] = ids_.emplace(key_of(state), static_cast<std::uint32_t>(states_.size()));
        if (is_new) {
            states_.push_back(state);
            chart.places.push_back(place_of(state));
        }
        chart.links.push_back({from_, place->second});
    }

    void expand(const State& state) {
        for (face_ = 0, faces_ = 1; face_ < faces_; ++face_) {
            State next = state;
            if (state.stack.empty()) {
                start(bundle_, next, *bundle_.find_title("Begin"));
            } else {
                const std::optional<Event> event = step(bundle_, next, *this);
                observe(state.stack.back().step, next, event);
                for (const CodeId condition : event ? std::span(conditions_) : std::span<CodeId>()) {
                    chart.broken.insert(may_fail(next, condition) ? condition : none<CodeId>);
                }
            }
            for (std::size_t i = 0; i < next.offered.size(); ++i) {
                State chosen = next;
                held_.insert(next.offered[i].step);
                choose(bundle_, chosen, i);
                visit(chosen);
            }
            if (next.offered.empty()) {
                visit(next);
            }
        }
    }

    bool is_elseif(StepId id) const {
        const Span span = guard_of(id);
        return sources_[span.file].view(span.slice()).starts_with("<<elseif");
    }

    void observe(StepId id, const State& after, const std::optional<Event>& event) {
        const Step& step = bundle_.steps[id];
        if (event && std::holds_alternative<Faulted>(*event)) {
            found.emplace(Rule::RuntimeFault, story_.steps[id].span);
        } else if (step.action == Action::Line) {
            lines.insert(id);
        } else if (step.action == Action::Branch) {
            for (StepId arm = id; arm == id || is_elseif(arm); arm = bundle_.steps[arm].other) {
                tested_.insert(arm);
            }
            held_.insert(after.stack.back().step == step.next ? id : none<StepId>);
        } else if (step.action == Action::Menu || step.action == Action::Select) {
            if (step.action == Action::Menu && !event) {
                found.emplace(Rule::EmptyMenu, story_.steps[id].span);
            }
            for (StepId member = step.next; member != none<StepId>; member = bundle_.steps[member].other) {
                tested_.insert(member);
                held_.insert(after.stack.back().step == bundle_.steps[member].next ? member : none<StepId>);
            }
        }
    }

    void find_traps() {
        const Digraph graph(states_.size(), chart.links);
        const Components components = find_components(graph);
        std::vector<bool> ends(components.is_cycle.size(), false);
        std::vector<bool> leaves = ends;
        for (const std::uint32_t id : components.order) {
            const std::uint32_t own = components.of[id];
            ends[own] = ends[own] || states_[id].stack.empty();
            for (const std::uint32_t next : graph.successors(id)) {
                ends[own] = ends[own] || ends[components.of[next]];
                leaves[own] = leaves[own] || components.of[next] != own;
            }
        }
        std::map<std::uint32_t, std::set<Span>> closed;
        for (std::uint32_t id = 0; id < states_.size(); ++id) {
            can_end_.push_back(ends[components.of[id]]);
            if (!can_end_.back() && !leaves[components.of[id]]) {
                closed[components.of[id]].insert(story_.declared_at(states_[id].stack.back().node));
            }
        }
        for (const auto& [component, nodes] : closed) {
            traps.push_back(nodes);
        }
    }

    const Sources& sources_;
    const Story& story_;
    const Bundle& bundle_;
    std::vector<State> states_;
    std::map<std::string, std::uint32_t> ids_;
    std::vector<CodeId> conditions_ = claimed_in(bundle_);
    std::vector<bool> can_end_;
    std::set<StepId> tested_;
    std::set<StepId> held_;
    std::uint32_t from_ = 0;
    std::int32_t face_ = 0;
    std::int32_t faces_ = 1;
};

/// An undecided report may lack findings, but those that it has must be true.
void hold_to_plain_yarn_search(const Compilation& compilation, const PlainYarnSearch& plain,
                               const verify::Settings& settings, std::map<Rule, int>& met) {
    const Story& story = compilation.story;
    Diagnostics diagnostics;
    const verify::Verdict verdict = verify::verify_story(compilation.project.sources, story, settings, diagnostics);
    INFO("surveys: " << settings.surveys);
    std::set<std::pair<Rule, Span>> found;
    std::set<Span> locks;
    for (const Diagnostic& diagnostic : diagnostics) {
        ++met[diagnostic.rule];
        if (diagnostic.rule == Rule::SoftLock) {
            locks.insert(diagnostic.span);
            std::ranges::transform(diagnostic.notes, std::inserter(locks, locks.end()), &Note::span);
        } else if (diagnostic.rule == Rule::NeverShown) {
            REQUIRE(
                std::ranges::none_of(plain.lines, [&](StepId id) { return story.steps[id].span == diagnostic.span; }));
        } else if (diagnostic.rule != Rule::Inconclusive) {
            found.emplace(diagnostic.rule, diagnostic.span);
        }
    }
    REQUIRE(std::ranges::includes(plain.found, found));
    for (const verify::Verdict::Proof& proof : verdict.proofs) {
        JsonWriter json;
        verify::write_witness(json, story.bundle, proof.witness);
        const State state = verify::replay(story.bundle, verify::read_witness(story.bundle, json.finish(), "it"), {});
        REQUIRE((proof.rule != Rule::SoftLock || plain.is_stuck(state)));
    }
    if (verdict.is_complete) {
        REQUIRE(found.size() == plain.found.size());
        REQUIRE(verdict.lines.reached == plain.lines.size());
        for (const std::set<Span>& trap : plain.traps) {
            REQUIRE(std::ranges::any_of(trap, [&](Span node) { return locks.contains(node); }));
        }
    }
}

} // namespace

TEST_CASE("verify finds in Yarn what a plain exhaustive search finds, and decides claims as that does") {
    constexpr int full_sample = 150;
    const int stories = random_story_count(full_sample, 30);
    std::map<Rule, int> met;
    RulingCounts rulings;
    for (std::uint64_t seed = 0, searched = 0; searched < static_cast<std::uint64_t>(stories); ++seed) {
        const std::string text = TinyYarnWriter(seed).write();
        const Compilation compilation = compile_files({{"story.yarn", text}});
        INFO("seed " << seed << "\n" << text);
        CAPTURE(findings_of(compilation));
        REQUIRE(!compilation.has_errors());
        if (PlainYarnSearch plain(compilation, 400); plain.is_small) {
            ++searched;
            hold_to_plain_yarn_search(compilation, plain, {.max_states = 20'000}, met);
            hold_to_plain_yarn_search(compilation, plain,
                                      {.max_states = 20'000, .surveys = false, .wanders = seed % 2 == 0}, met);
            hold_claims_to(compilation.story, plain,
                           {.max_states = 100'000, .surveys = seed % 3 == 0, .wanders = seed % 2 == 0}, rulings);
        }
    }
    for (const Rule rule : {Rule::DeadBranch, Rule::EmptyMenu, Rule::SoftLock, Rule::RuntimeFault}) {
        REQUIRE(met[rule] > 0);
    }
    // Only a decided search is held to every finding, so all but one in fifty must be.
    const int searches = 2 * stories;
    REQUIRE(met[Rule::Inconclusive] <= searches / 50);
    // The few stories of a sanitized run are too small a sample for a share of claims, several of which come from each.
    if (stories >= full_sample) {
        require_decided(rulings, 50);
    }
}

} // namespace plotc::test

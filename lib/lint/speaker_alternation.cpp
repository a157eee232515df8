// speaker-alternation. From each spoken line, flow is followed through the steps that show nothing, up to the next
// lines. All lines of one speaker share that walk, so a step is passed once for each speaker that can reach it.
#include "lint/conversation.hpp"
#include "lint/lint.hpp"
#include "plotc/interpreter.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

/// Why the next line should be someone else's, in `turns` mode.
enum class Cue : std::uint8_t { SameNode, Option, Link };

constexpr std::size_t most_steps_walked_again = 100'000'000;

class AlternationCheck {
  public:
    AlternationCheck(const LintContext& context, Diagnostics& diagnostics)
        : context_(context), story_(context.story), bundle_(story_.bundle), flow_(context.flow),
          diagnostics_(diagnostics) {}

    void run() {
        find_modes();
        if (!is_used(Alternation::Turns) && !is_used(Alternation::Strict)) {
            return;
        }
        // Most stories have no repeat at all, and are spared the search for hubs and replies.
        find_repeats();
        if (stopped_at_ != none<StepId>) {
            report(diagnostics_, Rule::Limit, story_.steps[stopped_at_].span,
                   "too many speakers lead into long stretches with no line, so their turns are not checked")
                .with_help("put a line near the start of the stretch that follows this, or set `alternation = \"off\"` "
                           "in plotc.toml")
                .is_only_warning = true;
            return;
        }
        if (repeats_.empty()) {
            return;
        }
        const std::map<StepId, Repeat> plain = std::exchange(repeats_, {});
        conversation_.emplace(story_, flow_);
        find_repeats();
        for (const auto& [step, repeat] : repeats_) {
            report_repeat(step, repeat);
        }
        for (const auto& [step, repeat] : plain) {
            if (!repeats_.contains(step)) {
                report(diagnostics_, Rule::SpeakerAlternation, story_.steps[step].span, "").is_spared = true;
            }
        }
    }

  private:
    struct Repeat {
        StepId before;
        SpeakerId speaker;
        SpeakerId speaker_before;
        Cue cue = Cue::SameNode;
    };

    void find_repeats() {
        passed_ = Table<VertexId, std::array<SpeakerId, 3>>(flow_.vertices().size(),
                                                            {none<SpeakerId>, none<SpeakerId>, none<SpeakerId>});
        steps_walked_ = 0;
        // The order of the script is kindest to the cache. Only if walks keep redoing each other's work, as when many
        // lines lead into one long silence, are the rest put off and taken speaker by speaker.
        std::vector<Digraph::Edge> put_off; // from a speaker to their vertices
        for (const VertexId id : flow_.vertices().ids()) {
            const SpeakerId speaker = speaker_at(id);
            if (speaker == none<SpeakerId>) {
                continue;
            }
            const StepId step = flow_[id].step;
            if (is_option(step) && !bundle_.speakers[speaker].is_player && raw(speaker) < story_.known_speakers) {
                note(step, {step, speaker, speaker});
            } else if (steps_walked_ > 4 * flow_.vertices().size()) {
                put_off.push_back({raw(speaker), raw(id)});
            } else if (needs_walk(id)) {
                walk(id, speaker);
            }
        }
        const Digraph lines(bundle_.speakers.size(), put_off);
        for (const SpeakerId speaker : bundle_.speakers.ids()) {
            for (const std::uint32_t from : lines.successors(raw(speaker))) {
                // The second search goes on past the limit, since the first has shown that it ends soon enough.
                if (!conversation_ && steps_walked_ > 8 * flow_.vertices().size() + most_steps_walked_again) {
                    stopped_at_ = flow_[VertexId{from}].step;
                    return;
                }
                walk(VertexId{from}, speaker);
            }
        }
    }

    void find_modes() {
        for (const NodeId id : bundle_.nodes.ids()) {
            const NodeId root = bundle_.graphs[bundle_.nodes[id].graph].nodes.first;
            const Alternation usual = context_.alternation.value_or(
                conventions_of(bundle_, id).speakers_take_turns ? Alternation::Turns : Alternation::Off);
            const Alternation mode =
                story_.nodes[id].alternation.value_or(story_.nodes[root].alternation.value_or(usual));
            modes_.rows().resize(raw(bundle_.nodes[id].steps.stop), mode);
            used_modes_.at(raw(mode)) = true;
        }
    }

    bool is_used(Alternation mode) const { return used_modes_.at(raw(mode)); }
    bool is_option(StepId id) const {
        return bundle_.steps[id].action == Action::Option || bundle_.steps[id].action == Action::LinkOption;
    }

    SpeakerId speaker_at(VertexId id) const {
        const Step& step = bundle_.steps[flow_[id].step];
        if (step.action != Action::LinkOption) {
            return step.action == Action::Line || step.action == Action::Option ? step.speaker() : none<SpeakerId>;
        }
        const std::optional<Link> target = story_.target_of(flow_[id].step, flow_.instance_of(id));
        const StepId line = target && target->is_place() ? opening_of(bundle_, target->node).line : none<StepId>;
        return line == none<StepId> ? none<SpeakerId> : bundle_.steps[line].speaker();
    }

    /// In `turns` mode, a line that another follows at once can start nothing; most lines are like that.
    bool needs_walk(VertexId id) const {
        const Step& step = bundle_.steps[flow_[id].step];
        return step.action != Action::Line || is_used(Alternation::Strict) ||
               bundle_.steps[step.next].action != Action::Line;
    }

    void note(StepId step, const Repeat& repeat) {
        if (modes_[step] != Alternation::Off) {
            const auto [known, is_new] = repeats_.emplace(step, repeat);
            if (!is_new && known->second.before != step && repeat.before < known->second.before) {
                known->second = repeat;
            }
        }
    }

    void meet(VertexId id, StepId before, SpeakerId speaker_before, Cue cue) {
        const StepId step = flow_[id].step;
        const SpeakerId speaker = speaker_at(id);
        if (speaker == none<SpeakerId>) {
            return;
        }
        const bool is_cued =
            cue == Cue::Link || (cue == Cue::Option && !(conversation_ && conversation_->gets_reply(id)));
        const bool repeats = modes_[step] == Alternation::Strict
                                 ? bundle_.speakers[speaker].is_player == bundle_.speakers[speaker_before].is_player
                                 : speaker == speaker_before && is_cued && !is_option(step);
        if (repeats) {
            note(step, {before, speaker, speaker_before, cue});
        }
    }

    /// A hub's greeting may well follow a line of the same speaker, and so may whatever a link goes back up to.
    Cue across_link(VertexId link, Cue cue) const {
        if (leads_up_its_file(story_, flow_, link) || (conversation_ && conversation_->is_in_hub(flow_[link].next))) {
            return Cue::SameNode;
        }
        return cue == Cue::Option ? cue : Cue::Link;
    }

    void walk(VertexId from, SpeakerId speaker) {
        const StepId before = flow_[from].step;
        pending_.emplace_back(flow_[from].next, is_option(before) ? Cue::Option : Cue::SameNode);
        while (!pending_.empty()) {
            const auto [id, cue] = pending_.back();
            pending_.pop_back();
            ++steps_walked_;
            if (id == none<VertexId> || std::exchange(passed_[id].at(raw(cue)), speaker) == speaker) {
                continue;
            }
            const Vertex& vertex = flow_[id];
            const Action action = bundle_.steps[vertex.step].action;
            if (action == Action::Play) {
                continue;
            }
            if (vertex.other != none<VertexId>) {
                pending_.emplace_back(vertex.other, cue);
            }
            if (action == Action::Line || is_option(vertex.step)) {
                meet(id, before, speaker, cue);
            } else if (vertex.next != none<VertexId>) {
                pending_.emplace_back(
                    vertex.next, action == Action::Jump || action == Action::LinkChoice ? across_link(id, cue) : cue);
            }
        }
    }

    void report_repeat(StepId step, const Repeat& repeat) {
        const Speaker& speaker = bundle_.speakers[repeat.speaker];
        const Speaker& earlier = bundle_.speakers[repeat.speaker_before];
        const Span span = story_.steps[step].span;
        if (is_option(step) && !speaker.is_player && raw(repeat.speaker) < story_.known_speakers) {
            report(diagnostics_, Rule::SpeakerAlternation, span,
                   fmt::format("the player chooses this option, but {} is an npc", speaker.name))
                .with_help("give it to a player; for a reply picked at random, write `?` in place of `*`");
            return;
        }
        std::string message = fmt::format("{} speaks after {}, and both are {}", speaker.name, earlier.name,
                                          speaker.is_player ? "players" : "npcs");
        if (repeat.speaker == repeat.speaker_before) {
            const bool is_strict = modes_[step] == Alternation::Strict;
            message = fmt::format("{} speaks {}", speaker.name,
                                  is_strict ? "twice in a row"
                                            : (repeat.cue == Cue::Option
                                                   ? "again, straight after their own option"
                                                   : "again, straight after a link from their own line"));
        }
        report(diagnostics_, Rule::SpeakerAlternation, span, std::move(message))
            .with_note(story_.steps[repeat.before].span,
                       fmt::format("{} {}", earlier.name,
                                   is_option(repeat.before) ? "speaks this option" : "speaks just before, here"))
            .with_help("check who should speak, or put a reply or narration between; if it is meant, add `// plotc: "
                       "allow speaker-alternation`");
    }

    const LintContext& context_;
    const Story& story_;
    const Bundle& bundle_;
    const FlowGraph& flow_;
    Diagnostics& diagnostics_;
    Table<StepId, Alternation> modes_;
    std::array<bool, 3> used_modes_{};
    Table<VertexId, std::array<SpeakerId, 3>> passed_; ///< The latest speaker to pass, with each cue.
    std::optional<Conversation> conversation_;
    std::vector<std::pair<VertexId, Cue>> pending_;
    std::map<StepId, Repeat> repeats_;
    std::size_t steps_walked_ = 0;
    StepId stopped_at_ = none<StepId>; ///< The line at which the walks passed their limit.
};

void check_alternation(const LintContext& context, Diagnostics& diagnostics) {
    if (context.checks_turns) {
        AlternationCheck(context, diagnostics).run();
    }
}

} // namespace

const RuleInfo catalogue::SpeakerAlternation{
    .name = "speaker-alternation",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "The same side speaks twice where the turn should pass",
    .explanation = "In the default mode, turns, a line is reported if its speaker has just spoken the chosen option "
                   "and nobody replies, or has spoken the last line before a link. A link back up the same file is "
                   "spared, and so is a link into a hub: a node that its own menu leads back to. In strict mode, "
                   "player and npc must take turns on every path. Both report an option spoken by an npc. Set the mode "
                   "in plotc.toml, or with #alternation:MODE on a file's first node.",
    .bad = "== start\n"
           "* Player: Any news?\n"
           "    Player: None at all.\n",
    .good = "== start\n"
            "* Player: Any news?\n"
            "    Npc: None at all.\n",
    .check_flow = check_alternation,
};

} // namespace plotc

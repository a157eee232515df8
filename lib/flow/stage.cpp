#include "flow/stage.hpp"

#include "base/unicode.hpp"
#include "flow/dataflow.hpp"
#include "system/parallel.hpp"

namespace plotc {
namespace {

constexpr std::uint32_t no_name = 0xFFFFFFFFU;
constexpr std::uint32_t names_per_pass = 64;
constexpr std::uint64_t most_steps_in_later_passes = 100'000'000;

/// What paths do to 64 actors, a bit each: whether "on" and "off" can survive them, and whether they can cause each.
struct Presence {
    std::uint64_t keeps_on = ~std::uint64_t{0};
    std::uint64_t keeps_off = ~std::uint64_t{0};
    std::uint64_t on = 0;
    std::uint64_t off = 0;

    Presence then(const Presence& next) const {
        return {keeps_on & next.keeps_on, keeps_off & next.keeps_off, (on & next.keeps_on) | next.on,
                (off & next.keeps_off) | next.off};
    }
    Presence join(const Presence& other) const {
        return {keeps_on | other.keeps_on, keeps_off | other.keeps_off, on | other.on, off | other.off};
    }
    bool operator==(const Presence&) const = default;
};

/// The order in which paths create actors, which is what a number refers to.
struct Roll {
    static constexpr std::uint32_t many = 256; ///< Counting stops here, so that a loop that creates settles.

    std::uint32_t fewest = 0;
    std::uint32_t most = 0;
    std::uint32_t agreed = 0; ///< How many of `first` are the same on all paths.
    bool is_lost = false;
    std::array<std::uint32_t, 12> first{};

    Roll then(const Roll& next) const {
        Roll roll{std::min(fewest + next.fewest, many), std::min(most + next.most, many), agreed,
                  is_lost || next.is_lost, first};
        for (std::uint32_t i = 0; agreed == most && i < next.agreed && roll.agreed < first.size(); ++i) {
            roll.first.at(roll.agreed++) = next.first.at(i);
        }
        return roll;
    }

    Roll join(const Roll& other) const {
        Roll roll{std::min(fewest, other.fewest), std::max(most, other.most), 0, is_lost || other.is_lost};
        for (; roll.agreed < std::min(agreed, other.agreed) && first.at(roll.agreed) == other.first.at(roll.agreed);
             ++roll.agreed) {
            roll.first.at(roll.agreed) = first.at(roll.agreed);
        }
        return roll;
    }
    bool operator==(const Roll&) const = default;
};

/// What a vertex does that concerns actors.
struct Happening {
    enum class Is : std::uint8_t { Appearance, Anything, AnythingTo };
    Is is{};
    std::uint32_t name = no_name;
    std::uint32_t appearance = 0;
};

class StageFollower {
  public:
    StageFollower(const Story& story, const Sources& sources, const FlowGraph& flow)
        : story_(story), bundle_(story.bundle), sources_(sources), flow_(flow) {}

    Stage run() {
        for (const std::string& name : bundle_.actors) {
            names_.add(name);
            stage_.known.add(name);
        }
        creates_given_actors_ = std::ranges::any_of(
            bundle_.steps, [&](const Step& step) { return affects_given_actor(step, ActorEffect::Creates); });
        collect();
        if (std::uint64_t{names_.size() / names_per_pass} * flow_.vertices().size() > most_steps_in_later_passes) {
            stage_.is_past_limit = true;
            return std::move(stage_);
        }
        for (const Entry& entry : bundle_.entries) {
            entries_.push_back(flow_.entry_of(entry.link));
        }
        if (std::ranges::any_of(stage_.appearances, [](const Appearance& seen) { return number_of(seen) >= 0; })) {
            resolve_numbers();
        }
        parallel_for((names_.size() + names_per_pass - 1) / names_per_pass,
                     [&](std::size_t pass) { follow_names(static_cast<std::uint32_t>(pass)); });
        return std::move(stage_);
    }

  private:
    static std::int32_t number_of(const Appearance& seen) {
        return std::holds_alternative<std::int32_t>(seen.actor) ? as<std::int32_t>(seen.actor) : -1;
    }

    std::span<Happening> at(VertexId id) {
        return std::span(happenings_).subspan(starts_[raw(id)], starts_[raw(id) + 1] - starts_[raw(id)]);
    }
    ActorEffect effect_of(const Happening& happening) const {
        return stage_.appearances[happening.appearance].use->effect;
    }

    void add_appearance(const Use& use, VertexId vertex) {
        const InstanceId instance = flow_.instance_of(vertex);
        std::optional<Value> actor = story_.value_of(use, instance);
        if (!actor) {
            return;
        }
        const auto* name = std::get_if<std::string>(&*actor);
        if (use.is_in_command()) {
            happenings_.push_back({Happening::Is::Appearance, name != nullptr ? names_.add(*name).first : no_name,
                                   static_cast<std::uint32_t>(stage_.appearances.size())});
        }
        if (name != nullptr &&
            (use.effect == ActorEffect::Creates || (use.parameter == Use::given_to_node && creates_given_actors_))) {
            stage_.known.add(*name);
        }
        stage_.appearances.push_back({&use, vertex, instance, std::move(*actor)});
    }

    /// Whether this is a command that did not compile, and might have brought an actor on or taken one off.
    bool might_change_stage(StepId id) const {
        const Step& step = bundle_.steps[id];
        if (step.action != Action::Command || step.operands != none<CodeId>) {
            return story_.steps[id].origin == StepSource::Origin::Unreadable;
        }
        CommandId command = step.command();
        if (command == none<CommandId>) {
            const auto nearest = story_.names.commands.nearest(words_in(text_of(id)).front());
            if (!nearest) {
                return true;
            }
            command = nearest->value;
        }
        const Signature& signature = bundle_.commands[command];
        return story_.names.excuses(signature.name) ||
               std::ranges::any_of(signature.parameters,
                                   [](const Parameter& p) { return p.effect != ActorEffect::Uses; });
    }

    /// Whether this is a command that may do `effect` to an actor whom its node was given.
    bool affects_given_actor(const Step& step, ActorEffect effect) const {
        if (step.action != Action::Command || step.operands == none<CodeId> || bundle_.parameters.empty() ||
            std::ranges::count(bundle_.commands[step.command()].parameters, effect, &Parameter::effect) == 0) {
            return false;
        }
        for (CodeId at = step.operands; bundle_.code[at].op != Op::Done; at = following(at)) {
            if (bundle_.code[at].op == Op::Argument &&
                bundle_.parameters[ParameterId{bundle_.code[at].a}].type.kind == Kind::Actor) {
                return true;
            }
        }
        return false;
    }

    bool may_do_anything(const Step& step) const {
        if (step.operands == none<CodeId>) {
            return step.action == Action::Play;
        }
        return (step.follows_link() && bundle_.code[step.operands].op == Op::Argument) ||
               affects_given_actor(step, ActorEffect::Creates) || affects_given_actor(step, ActorEffect::Removes);
    }

    std::string_view text_of(StepId id) const {
        return sources_[story_.steps[id].span.file].view(story_.steps[id].span.slice());
    }

    void collect() {
        for (const VertexId id : flow_.vertices().ids()) {
            starts_.push_back(static_cast<std::uint32_t>(happenings_.size()));
            const StepId step = flow_[id].step;
            bool changes_stage = false;
            for (const Use& use : std::span(std::ranges::lower_bound(story_.uses, step, {}, &Use::step),
                                            std::ranges::upper_bound(story_.uses, step, {}, &Use::step))) {
                if (use.kind == Kind::Actor) {
                    add_appearance(use, id);
                    changes_stage |= use.effect != ActorEffect::Uses;
                }
            }
            if (!changes_stage && might_change_stage(step)) {
                for (const std::string_view word : words_in(text_of(step))) {
                    happenings_.push_back({Happening::Is::AnythingTo, names_.add(word).first});
                    stage_.known.add(word);
                }
            } else if (may_do_anything(bundle_.steps[step])) {
                happenings_.push_back({Happening::Is::Anything});
            }
        }
        starts_.push_back(static_cast<std::uint32_t>(happenings_.size()));
    }

    Roll roll_of(const Happening& happening) const {
        if (happening.is != Happening::Is::Appearance) {
            return {0, Roll::many, 0, true};
        }
        return effect_of(happening) == ActorEffect::Creates ? Roll{1, 1, 1, false, {happening.name}} : Roll{};
    }

    /// Gives a number its name where all paths agree on one, and otherwise settles it by how many were created.
    void resolve_numbers() {
        const Facts<Roll> rolls = solve(flow_, entries_, Roll{}, [&](VertexId id) {
            Roll roll;
            for (const Happening& happening : at(id)) {
                roll = roll.then(roll_of(happening));
            }
            return roll;
        });
        for (const VertexId id : rolls.ids()) {
            for (Happening& happening : rolls[id] ? at(id) : std::span<Happening>()) {
                const std::int32_t number = happening.is == Happening::Is::Appearance
                                                ? number_of(stage_.appearances[happening.appearance])
                                                : -1;
                const auto index = static_cast<std::uint32_t>(number);
                if (const Roll& roll = *rolls[id]; number >= 0 && index < roll.agreed) {
                    happening.name = roll.first.at(index);
                } else if (number >= 0 && !roll.is_lost) {
                    stage_.appearances[happening.appearance].may_be_on = index < roll.most || roll.most == Roll::many;
                    stage_.appearances[happening.appearance].may_be_off =
                        index >= roll.fewest && roll.fewest < Roll::many;
                }
            }
        }
    }

    static std::uint64_t bit_of(std::uint32_t name, std::uint32_t pass) {
        return name / names_per_pass == pass ? std::uint64_t{1} << (name % names_per_pass) : 0;
    }

    Presence presence_of(const Happening& happening, std::uint32_t pass) const {
        const std::uint64_t bit = bit_of(happening.name, pass);
        if (happening.is != Happening::Is::Appearance) {
            return happening.is == Happening::Is::Anything ? Presence{~std::uint64_t{0}, 0} : Presence{~bit, ~bit};
        }
        switch (effect_of(happening)) {
        case ActorEffect::Creates: return {~bit, ~bit, bit, 0};
        case ActorEffect::Removes: // by a number that has no one name, it may be anyone who leaves
            return happening.name == no_name && number_of(stage_.appearances[happening.appearance]) >= 0
                       ? Presence{0}
                       : Presence{~bit, ~bit, 0, bit};
        case ActorEffect::Uses: break;
        }
        return {};
    }

    void follow_names(std::uint32_t pass) {
        Presence start{0, 0, 0, 0};
        for (std::uint32_t name = pass * names_per_pass; name < (pass + 1) * names_per_pass; ++name) {
            (name < bundle_.actors.size() ? start.on : start.off) |= bit_of(name, pass);
        }
        const Facts<Presence> facts = solve(flow_, entries_, start, [&](VertexId id) {
            Presence presence;
            for (const Happening& happening : at(id)) {
                presence = presence.then(presence_of(happening, pass));
            }
            return presence;
        });
        for (const VertexId id : facts.ids()) {
            Presence now = facts[id].value_or(Presence{});
            for (const Happening& happening : facts[id] ? at(id) : std::span<Happening>()) {
                if (const std::uint64_t bit = bit_of(happening.name, pass);
                    bit != 0 && happening.is == Happening::Is::Appearance) {
                    stage_.appearances[happening.appearance].may_be_on = (now.on & bit) != 0;
                    stage_.appearances[happening.appearance].may_be_off = (now.off & bit) != 0;
                }
                now = now.then(presence_of(happening, pass));
            }
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    const Sources& sources_;
    const FlowGraph& flow_;
    Stage stage_;
    bool creates_given_actors_ = false;
    NameSet names_; ///< Declared actors first.
    std::vector<VertexId> entries_;
    std::vector<Happening> happenings_;
    std::vector<std::uint32_t> starts_; ///< For each vertex, its first happening.
};

} // namespace

Stage follow_actors(const Story& story, const Sources& sources, const FlowGraph& flow) {
    const bool has_actors = std::ranges::find(story.uses, Kind::Actor, &Use::kind) != story.uses.end();
    return has_actors ? StageFollower(story, sources, flow).run() : Stage{};
}

} // namespace plotc

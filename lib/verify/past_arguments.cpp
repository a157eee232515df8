// Where a save goes on, and with what arguments. It is found by really saving and loading, with some value standing in
// for each argument that varies.
#include "runtime/saved_game.hpp"
#include "verify/past.hpp"

namespace plotc::verify {
namespace {

bool answers_to(const OwnParameter& parameter, const std::string& name) {
    return parameter.name == name || std::ranges::count(parameter.former_names, name) > 0;
}

} // namespace

Bindings::Values Crossing::constants_at(const Bundle& bundle, std::size_t frame) const {
    Bindings::Values values;
    if (frame < arguments.size()) {
        values.assign(arguments[frame].values.begin(), arguments[frame].values.end());
    }
    for (const Handover& handover : handovers) {
        if (handover.frame == frame) {
            values[bundle.parameters[handover.parameter].position].reset();
        }
    }
    return values;
}

Value Past::value_that_fits(const Frame& frame, const OwnParameter& parameter) const {
    const Link place = finder_.link(full_name(old.bundle, {frame.instance, frame.node})).value_or(Link{});
    Type type = parameter.type;
    for (const ParameterId id : place.is_place() ? now_.nodes[place.node].parameters : IdRange<ParameterId>()) {
        const Type& wanted = now_.parameters[id].type;
        if (!answers_to(now_.parameters[id], parameter.name)) {
            continue;
        }
        if (const Interval both = Interval{type.low, type.high}.meet({wanted.low, wanted.high}); !both.empty()) {
            type.low = both.low;
            type.high = both.high;
        }
        const bool are_enums = type.kind == Kind::Enum && wanted.kind == Kind::Enum;
        for (std::uint32_t i = 0; are_enums && i < old.bundle.enums[EnumId{type.which}].cases.size(); ++i) {
            if (finder_.enum_case(EnumId{wanted.which}, old.bundle.enums[EnumId{type.which}].cases[i].name)) {
                return EnumValue{EnumId{type.which}, i};
            }
        }
    }
    return zero_of(type);
}

bool Past::always_fits(const Type& old_type, const Type& type) const {
    return old_type.kind == type.kind && type.low <= old_type.low && old_type.high <= type.high &&
           (type.kind != Kind::Enum || renumbering(old_type, type));
}

State Past::old_state_at(SpotId spot) const {
    State state;
    for (; spot != between_runs; spot = old.spots[spot].caller) {
        const Site& site = old.sites[old.spots[spot].site];
        state.stack.push_back(site.frame);
        Arguments& arguments = state.arguments.emplace_back();
        for (const ParameterId id : old.bundle.nodes[site.frame.node].parameters) {
            const OwnParameter& parameter = old.bundle.parameters[id];
            const std::optional<Value>& constant = old.bindings[site.binding][parameter.position];
            arguments.values.push_back(constant ? *constant : value_that_fits(site.frame, parameter));
        }
    }
    std::ranges::reverse(state.stack);
    std::ranges::reverse(state.arguments);
    return state;
}

void Past::find_handovers(const State& saved, Crossing& crossing) const {
    const bool is_in_step = std::ranges::equal(saved.stack, crossing.stack, [&](const Frame& before, const Frame& now) {
        return old.bundle.nodes[before.node].name == now_.nodes[now.node].name;
    });
    const auto add = [&](Handover handover) {
        const OwnParameter& parameter = now_.parameters[handover.parameter];
        for (std::size_t frame = is_in_step ? handover.frame : 0;
             frame < (is_in_step ? handover.frame + 1 : saved.stack.size()); ++frame) {
            for (const ParameterId id : old.bundle.nodes[saved.stack[frame].node].parameters) {
                const Type& type = old.bundle.parameters[id].type;
                if (!old.bindings.varying().contains(id) || !answers_to(parameter, old.bundle.parameters[id].name)) {
                    continue;
                }
                handover.sources.push_back({id, static_cast<std::uint32_t>((frame + 1) % saved.stack.size())});
                handover.is_copy = is_in_step && handover.sources.size() == 1 && always_fits(type, parameter.type);
                if (handover.is_copy && (type.kind == Kind::Enum || type.kind == Kind::Set)) {
                    handover.is_copy = std::ranges::equal(old.bundle.enums[EnumId{type.which}].cases,
                                                          now_.enums[EnumId{parameter.type.which}].cases, {},
                                                          &EnumCase::name, &EnumCase::name);
                }
                if (!always_fits(type, parameter.type)) {
                    crossing.misfits.push_back(handover.sources.back());
                }
            }
        }
        if (!handover.sources.empty()) {
            crossing.handovers.push_back(std::move(handover));
        }
    };
    for (std::size_t frame = 0; frame < crossing.stack.size(); ++frame) {
        for (const ParameterId id : now_.nodes[crossing.stack[frame].node].parameters) {
            add({frame, id});
        }
    }
}

void Past::add_crossing(SpotId from, EdgeId after, SpotId place, StepId last) {
    State saved = old_state_at(place);
    saved.last = last;
    const std::string save = write_save(old.bundle, saved, {}, 0);
    const State loaded = load(save);
    Crossing crossing{from, after, loaded.stack, loaded.arguments};
    if (!old.bindings.varying().empty() && !read_save(now_, finder_, first_, save).state.stack.empty()) {
        find_handovers(saved, crossing);
    }
    crossings.push_back(crossing);
    if (crossing.misfits.empty()) {
        return;
    }
    // Whichever argument does not fit, the run is lost in the same way. A value of another type shows how.
    const auto [id, depth] = crossing.misfits.front();
    const OwnParameter& parameter = old.bundle.parameters[id];
    saved.arguments[(depth == 0 ? saved.stack.size() : depth) - 1].values[parameter.position] =
        parameter.type.kind == Kind::Vec3 ? Value(false) : Value(Vec3{});
    const State lost = load(write_save(old.bundle, saved, {}, 0));
    crossings.push_back({from, after, lost.stack, lost.arguments, {}, crossing.misfits});
}

} // namespace plotc::verify

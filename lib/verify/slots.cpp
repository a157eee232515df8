#include "verify/slots.hpp"

#include "plotc/yarn.hpp"
#include "verify/witness.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc::verify {
namespace {

/// First in the pool, so that it is what a Yarn game gives when any text will do.
constexpr std::string_view unnamed_text = "something else";

} // namespace

Interval snap(Interval interval, Kind kind) {
    if (kind != Kind::Float) {
        return {std::ceil(interval.low), std::floor(interval.high)};
    }
    const double low = static_cast<float>(interval.low);
    const double high = static_cast<float>(interval.high);
    return {low < interval.low ? above(low, kind) : low, high > interval.high ? below(high, kind) : high};
}

double plainest(Interval interval) {
    const Interval wholes = snap(interval, Kind::Int);
    return wholes.empty() ? static_cast<float>(interval.low / 2 + interval.high / 2) : wholes.nearest_to(0);
}

double above(double number, Kind kind) {
    return kind == Kind::Float ? std::nextafter(static_cast<float>(number), std::numeric_limits<float>::infinity())
                               : std::floor(number) + 1;
}

double below(double number, Kind kind) { return -above(-number, kind); }

Slots::Slots(const Bundle& bundle, Roles roles)
    : bundle_(bundle), start_(initial_state(bundle)), roles_(std::move(roles)) {
    if (conventions_of(bundle).leaves_game_unstated) {
        number_of(std::string(unnamed_text));
    }
}

SlotId Slots::add(Slot slot) {
    const auto [found, is_new] = known_.emplace(Key{slot.is, slot.instance, slot.id, slot.arguments}, slots_.next_id());
    return is_new ? slots_.add(std::move(slot)) : found->second;
}

SlotId Slots::find(Slot::Is is, InstanceId instance, std::uint32_t id, std::vector<double> arguments) const {
    const auto found = known_.find({is, instance, id, std::move(arguments)});
    return found == known_.end() ? none<SlotId> : found->second;
}

SlotId Slots::variable(VariableId id, InstanceId owner) {
    const Variable& variable = bundle_.variables[id];
    Slot slot{Slot::Is::Extern, none<InstanceId>, raw(id), {}, variable.type, domain_of(variable.type)};
    if (roles_.game_variables.contains(id)) {
        slot.has_unstated_values = variable.storage == Storage::Var;
    } else if (variable.storage == Storage::Var) {
        slot.is = Slot::Is::Variable;
        slot.first = number_of(start_.variables[id]);
        if (variable.type.same_as(yarn_number) && is_exact_whole(slot.first) && !roles_.fractional.contains(id)) {
            slot.type = {Kind::Int};
            slot.domain = {};
        }
    } else if (variable.storage == Storage::Local) {
        NoHost host;
        slot.is = Slot::Is::Local;
        slot.instance = owner;
        slot.first = number_of(
            fit(bundle_, evaluate(bundle_, start_, host, variable.value, owner).back(), variable.type, variable.name));
    }
    if (roles_.counters.contains(id)) {
        slot.domain = {variable.type.low, variable.type.high};
    }
    return add(std::move(slot));
}

SlotId Slots::mark(Slot::Is is, InstanceId instance, std::uint32_t id) {
    return add(is == Slot::Is::Visits ? Slot{is, instance, id, {}, {Kind::Int}, {0, endless}} : Slot{is, instance, id});
}

SlotId Slots::call(FunctionId function, std::optional<std::vector<double>> arguments) {
    const Type& type = bundle_.functions[function].result;
    Slot slot{Slot::Is::LooseCall, none<InstanceId>, raw(function), {}, type, domain_of(type)};
    slot.has_unstated_values = roles_.undeclared_functions.contains(function);
    if (!arguments) {
        return slots_.add(std::move(slot));
    }
    slot.is = Slot::Is::Call;
    slot.arguments = std::move(*arguments);
    return add(std::move(slot));
}

SlotId Slots::sum(std::vector<Addend> addends) {
    Slot slot{Slot::Is::Sum, none<InstanceId>, 0, {}, {Kind::Int}, {}};
    for (const auto [part, weight] : addends) {
        slot.arguments.insert(slot.arguments.end(), {static_cast<double>(raw(part)), weight});
        slot.first += weight * slots_[part].first;
    }
    slot.addends = std::move(addends);
    return add(std::move(slot));
}

SlotId Slots::die(Interval faces) { return slots_.add({Slot::Is::Die, none<InstanceId>, 0, {}, {Kind::Int}, faces}); }

Interval Slots::domain_of(const Type& type) const {
    switch (type.kind) {
    case Kind::Bool: return {0, 1};
    case Kind::Int:
    case Kind::State: return snap(every_int.meet({type.low, type.high}), Kind::Int);
    case Kind::Float: return snap(every_float.meet({type.low, type.high}), Kind::Float);
    case Kind::Enum: return {0, static_cast<double>(bundle_.enums[EnumId{type.which}].cases.size()) - 1};
    default: return {0, every_int.high};
    }
}

double Slots::number_of(const Value& value) const {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? 1 : 0;
    }
    if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        return *whole;
    }
    if (const auto* real = std::get_if<float>(&value)) {
        return *real + 0.0F; // Minus zero would be a second key for one value.
    }
    if (const auto* chosen = std::get_if<EnumValue>(&value)) {
        return chosen->index;
    }
    const bool is_words = std::holds_alternative<std::string>(value) || std::holds_alternative<TextId>(value);
    while (pool_.contains(next_number_)) {
        ++next_number_;
    }
    const auto [found, is_new] = numbers_.emplace((is_words ? '"' : '#') + to_text(bundle_, value), next_number_);
    if (is_new) {
        pool_.emplace(next_number_, is_words ? Value(found->first.substr(1)) : value);
        pooled_bytes_ += 2 * found->first.size() + 200;
    }
    return found->second;
}

Value Slots::value_of(double number, const Type& type) const {
    switch (type.kind) {
    case Kind::Bool: return number != 0;
    case Kind::Int:
    case Kind::State: return static_cast<std::int32_t>(every_int.nearest_to(number));
    case Kind::Float: return static_cast<float>(number);
    case Kind::Enum: return EnumValue{EnumId{type.which}, static_cast<std::uint32_t>(number)};
    default: break;
    }
    const auto found = pool_.find(number);
    if (found != pool_.end() && found->second.index() == zero_of(type).index()) {
        return found->second;
    }
    // A number that stands for nothing of this type means a value that the story never names.
    const auto odd = static_cast<float>(7919 + std::fmod(number, 1e6));
    if (type.kind == Kind::Vec2 || type.kind == Kind::Vec3) {
        return type.kind == Kind::Vec2 ? Value(Vec2{odd, odd}) : Value(Vec3{odd, odd, odd});
    }
    return type.kind == Kind::Link ? zero_of(type) : Value("something else " + to_text(odd - 7919));
}

std::string Slots::name_of(SlotId id) const {
    const Slot& slot = slots_[id];
    const Vocabulary& words = conventions_of(bundle_).words;
    switch (slot.is) {
    case Slot::Is::Variable:
    case Slot::Is::Extern: return written_name(bundle_, VariableId{slot.id});
    case Slot::Is::Local:
        return bundle_.instances[slot.instance].name + "." + bundle_.variables[VariableId{slot.id}].name;
    case Slot::Is::Seen: return fmt::format(fmt::runtime(words.seen), bundle_.spell(bundle_.steps[StepId{slot.id}].id));
    case Slot::Is::Visits: {
        const std::string node = bundle_.spell(Link{slot.instance, NodeId{slot.id}});
        return fmt::format(fmt::runtime(words.visits), node);
    }
    case Slot::Is::Call:
    case Slot::Is::LooseCall: return bundle_.functions[FunctionId{slot.id}].name + "()";
    case Slot::Is::Sum: return name_of(slot.addends.front().slot);
    case Slot::Is::Die: return "random()";
    case Slot::Is::Once:
    case Slot::Is::Started:
    case Slot::Is::Begun:
    case Slot::Is::Rerun: break;
    }
    return std::string(words.once);
}

} // namespace plotc::verify

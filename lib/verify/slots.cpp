#include "verify/slots.hpp"

#include "plotc/yarn.hpp"
#include "sema/order_words.hpp"
#include "verify/witness.hpp"

#include <cmath>
#include <fmt/core.h>
#include <numeric>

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
    const auto [found, is_new] =
        known_.emplace(Key{slot.is, slot.instance, slot.id, slot.arguments, slot.member}, slots_.next_id());
    return is_new ? slots_.add(std::move(slot)) : found->second;
}

SlotId Slots::find(Slot::Is is, InstanceId instance, std::uint32_t id, std::vector<double> arguments,
                   std::uint32_t member) const {
    const auto found = known_.find({is, instance, id, std::move(arguments), member});
    return found == known_.end() ? none<SlotId> : found->second;
}

std::vector<std::uint32_t> Slots::members_of(const Type& type) const {
    if (type.kind != Kind::Set) {
        return {no_member};
    }
    std::vector<std::uint32_t> members(bundle_.enums[EnumId{type.which}].cases.size());
    std::iota(members.begin(), members.end(), 0);
    return members;
}

Slot Slots::holding(Slot::Is is, std::uint32_t id, const Type& type, std::uint32_t member) const {
    const Type own = member == no_member ? type : Type{Kind::Bool};
    return {.is = is, .id = id, .type = own, .domain = domain_of(own), .member = member};
}

SlotId Slots::variable(VariableId id, InstanceId owner, std::uint32_t member) {
    const Variable& variable = bundle_.variables[id];
    Slot slot = holding(Slot::Is::Extern, raw(id), variable.type, member);
    if (const auto prefixes = roles_.prefixes.find(id); prefixes != roles_.prefixes.end()) {
        slot.prefixes = prefixes->second;
        slot.domain.low = no_prefix;
    }
    if (roles_.shared_variables.contains(id)) {
        const bool has_range = variable.type.low != -endless || variable.type.high != endless;
        slot.has_unstated_values = conventions_of(bundle_).leaves_game_unstated && !has_range;
    } else if (roles_.game_variables.contains(id)) {
        slot.has_unstated_values = variable.storage == Storage::Var;
    } else if (variable.storage == Storage::Var) {
        slot.is = Slot::Is::Variable;
        slot.first = number_in(slot, start_.variables[id]);
        if (variable.type.same_as(yarn_number) && is_exact_whole(slot.first) && !roles_.fractional.contains(id)) {
            slot.type = {Kind::Int};
            slot.domain = {};
        }
    } else if (variable.storage == Storage::Local) {
        NoHost host;
        slot.is = Slot::Is::Local;
        slot.instance = owner;
        slot.first = number_in(slot, fit(bundle_, evaluate(bundle_, start_, host, variable.value, owner).back(),
                                         variable.type, variable.name));
    }
    if (roles_.counters.contains(id)) {
        slot.domain = {variable.type.low, variable.type.high};
    }
    return add(std::move(slot));
}

SlotId Slots::mark(Slot::Is is, InstanceId instance, std::uint32_t id, std::uint32_t member) {
    return add(is == Slot::Is::Visits ? Slot{is, instance, id, {}, {Kind::Int}, {0, endless}}
                                      : Slot{.is = is, .instance = instance, .id = id, .member = member});
}

std::vector<SlotId> Slots::argument(ParameterId id, std::uint32_t depth) {
    const Type& type = bundle_.parameters[id].type;
    std::vector<SlotId> parts;
    for (const std::uint32_t member : members_of(type)) {
        Slot slot = holding(Slot::Is::Argument, raw(id), type, member);
        slot.arguments = {static_cast<double>(depth)};
        slot.first = number_in(slot, zero_of(type));
        slot.domain = roles_.counting_parameters.contains(id) ? Interval{type.low, type.high} : slot.domain;
        parts.push_back(add(std::move(slot)));
    }
    return parts;
}

SlotId Slots::last_pick(InstanceId instance, StepId group, std::size_t size) {
    return add({Slot::Is::Pick, instance, raw(group), {}, {Kind::Int}, {0, static_cast<double>(size)}});
}

SlotId Slots::record(Slot::Is is, InstanceId instance, std::uint32_t id) {
    return add({is, instance, id, {}, {Kind::String}, domain_of({Kind::String}), number_of(std::string())});
}

SlotId Slots::call(FunctionId function, std::optional<std::vector<double>> arguments, std::uint32_t member) {
    Slot slot = holding(Slot::Is::LooseCall, raw(function), bundle_.functions[function].result, member);
    slot.has_unstated_values = roles_.undeclared_functions.contains(function);
    if (!arguments) {
        slot.is_lone = roles_.lone_functions.contains(function);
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
    if (slots_[addends.front().slot].member != no_member) {
        slot.domain = {0, static_cast<double>(addends.size())};
    }
    slot.addends = std::move(addends);
    return add(std::move(slot));
}

SlotId Slots::die(Interval faces) { return slots_.add({Slot::Is::Die, none<InstanceId>, 0, {}, {Kind::Int}, faces}); }

SlotId Slots::adopt(Slot slot, std::string name) {
    const SlotId id = slot.is_fleeting() ? slots_.add(std::move(slot)) : add(std::move(slot));
    adopted_names_.emplace(id, std::move(name));
    return id;
}

void Slots::recount_sums() {
    for (Slot& slot : slots_) {
        slot.first = slot.is == Slot::Is::Sum ? 0 : slot.first;
        for (const auto [part, weight] : slot.addends) {
            slot.first += weight * slots_[part].first;
        }
    }
}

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

double Slots::number_in(const Slot& slot, const Value& value) const {
    if (slot.member != no_member) {
        return std::ranges::binary_search(as<SetValue>(value).cases, slot.member) ? 1 : 0;
    }
    return slot.prefixes.empty() || slot.prefixes.contains(to_text(bundle_, value)) ? number_of(value) : no_prefix;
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
    if (const auto adopted = adopted_names_.find(id); adopted != adopted_names_.end()) {
        return adopted->second;
    }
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
    case Slot::Is::Argument: return bundle_.parameters[ParameterId{slot.id}].name;
    case Slot::Is::Pick: return "~ " + std::string(word_of(bundle_.steps[StepId{slot.id}].order()));
    case Slot::Is::Position: return "{" + std::string(word_of(bundle_.forms[FormId{slot.id}].order)) + ": ...}";
    case Slot::Is::Once:
    case Slot::Is::Started:
    case Slot::Is::Begun:
    case Slot::Is::Rerun:
    case Slot::Is::Reached: break;
    }
    return std::string(words.once);
}

} // namespace plotc::verify

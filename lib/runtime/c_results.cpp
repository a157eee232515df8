#include "runtime/c_results.hpp"

#include "runtime/overrides.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <cstring>

namespace plotc::capi {

static_assert(PLOTC_LOST_PLACE == raw(Loss::Of::Place) && PLOTC_ENDED == std::variant_size_v<Event> - 1);

const Result& Result::owner_of(const void* root) {
    const void* owner = nullptr;
    std::memcpy(&owner, static_cast<const char*>(root) - sizeof owner, sizeof owner);
    return *static_cast<const Result*>(owner);
}

plotc_string Result::describe(std::string_view text) {
    return {text.empty() ? "" : keep(std::string(text))->c_str(), text.size()};
}

plotc_strings Result::describe(const std::vector<std::string>& texts) {
    return {array_of(texts, [&](const std::string& text) { return describe(text); }), texts.size()};
}

plotc_value Result::describe(const Value& value) {
    plotc_value described{PLOTC_STRING, 0, {}, describe(std::string_view())};
    if (const auto* truth = std::get_if<bool>(&value)) {
        described = {PLOTC_BOOL, *truth ? 1 : 0, {}, described.text};
    } else if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        described = {PLOTC_INT, *whole, {}, described.text};
    } else if (const auto* number = std::get_if<float>(&value)) {
        described = {PLOTC_FLOAT, 0, {*number}, described.text};
    } else if (const auto* flat = std::get_if<Vec2>(&value)) {
        described = {PLOTC_VEC2, 0, {(*flat)[0], (*flat)[1]}, described.text};
    } else if (const auto* solid = std::get_if<Vec3>(&value)) {
        described = {PLOTC_VEC3, 0, {(*solid)[0], (*solid)[1], (*solid)[2]}, described.text};
    } else if (const auto* choice = std::get_if<EnumValue>(&value)) {
        const EnumCase& chosen = bundle_->enums[choice->type].cases[choice->index];
        described = {PLOTC_ENUM, chosen.number, {}, describe(chosen.name)};
    } else if (const auto* set = std::get_if<SetValue>(&value)) {
        described = {PLOTC_SET, static_cast<std::int32_t>(set->cases.size()), {}, describe(to_text(*bundle_, value))};
    } else {
        described = {
            std::holds_alternative<Link>(value) ? PLOTC_LINK : PLOTC_STRING, 0, {}, describe(to_text(*bundle_, value))};
    }
    return described;
}

const plotc_line* Result::keep_line(const Line& line) {
    const auto describe_mark = [&](const Marker& mark) {
        const auto describe_property = [&](const auto& pair) {
            return plotc_property{describe(pair.first), describe(pair.second)};
        };
        return plotc_mark{describe(mark.name), mark.start, mark.length, array_of(mark.properties, describe_property),
                          mark.properties.size()};
    };
    return keep(plotc_line{describe(line.id), line.speaker ? keep(describe(*line.speaker)) : nullptr,
                           describe(line.shown_name), line.by_player, describe(line.direction), describe(line.text),
                           describe(line.tags), describe(line.locale), array_of(line.marks, describe_mark),
                           line.marks.size(), line.position, line.spent});
}

plotc_lines Result::describe(const std::vector<Line>& lines) {
    return {array_of(lines, [&](const Line& line) { return keep_line(line); }), lines.size()};
}

plotc_event Result::describe(const Event& event) {
    event_ = event;
    plotc_event described{static_cast<plotc_event_kind>(event.index())};
    if (const auto* line = std::get_if<Line>(&event)) {
        described.line = keep_line(*line);
    } else if (const auto* menu = std::get_if<Menu>(&event)) {
        described.menu = keep(plotc_menu{describe(menu->options), describe(menu->locked)});
    } else if (const auto* command = std::get_if<Command>(&event)) {
        described.command =
            keep(plotc_command{describe(command->id), describe(command->name),
                               array_of(command->arguments, [&](const Value& each) { return describe(each); }),
                               command->arguments.size(), describe(command->tags), describe(command->text)});
    } else if (const auto* fault = std::get_if<Faulted>(&event)) {
        const Link place{fault->place.instance, fault->place.node};
        described.fault = keep(plotc_fault{describe(fault->message),
                                           describe(bundle_->nodes.contains(place.node) ? bundle_->spell(place) : "")});
    }
    return described;
}

plotc_overridables Result::describe(const std::vector<Overridable>& overridables) {
    const auto keep_one = [&](const Overridable& each) {
        return keep(plotc_overridable{describe(each.name), describe(each.command), describe(bundle_->spell(each.type)),
                                      each.is_required, each.value ? keep(describe(*each.value)) : nullptr});
    };
    return {array_of(overridables, keep_one), overridables.size()};
}

plotc_loaded Result::describe(const Loaded& loaded) {
    const auto describe_loss = [&](const Loss& loss) {
        return plotc_loss{static_cast<plotc_loss_kind>(loss.what), describe(loss.name), describe(loss.message)};
    };
    return {array_of(loaded.losses, describe_loss), loaded.losses.size(), loaded.restart.has_value()};
}

plotc_actors Result::describe(const std::vector<Actor>& actors) {
    const auto keep_one = [&](const Actor& actor) {
        return keep(plotc_actor{describe(actor.name), actor.is_created, actor.is_removed, describe(actor.model),
                                actor.position ? keep(*actor.position)->data() : nullptr,
                                actor.rotation ? keep(*actor.rotation)->data() : nullptr});
    };
    return {array_of(actors, keep_one), actors.size()};
}

Value read_value(const Bundle& bundle, const plotc_value& value, const Type& wanted) {
    switch (value.kind) {
    case PLOTC_BOOL: return value.integer != 0;
    case PLOTC_INT: return value.integer;
    case PLOTC_FLOAT: return value.numbers[0];
    case PLOTC_VEC2: return Vec2{value.numbers[0], value.numbers[1]};
    case PLOTC_VEC3: return Vec3{value.numbers[0], value.numbers[1], value.numbers[2]};
    case PLOTC_STRING:
    case PLOTC_ENUM:
    case PLOTC_SET:
    case PLOTC_LINK: break;
    default: throw std::invalid_argument("a value's kind is not one of plotc_kind's");
    }
    if (value.text.data == nullptr && value.text.size > 0) {
        throw std::invalid_argument("a value's text is null");
    }
    std::string text(value.text.size > 0 ? value.text.data : "", value.text.size);
    if (first_invalid_utf8(text) != std::string::npos) {
        throw std::invalid_argument("a value's text is not UTF-8");
    }
    if (wanted.kind == Kind::Set) {
        try {
            return fit_given(bundle, none<GraphId>, wanted, "set", std::move(text));
        } catch (const Fault& fault) {
            throw std::invalid_argument(fault.what());
        }
    }
    if (value.kind == PLOTC_SET && wanted.kind != Kind::Unknown) {
        throw std::invalid_argument("a set is given for a value of type " + bundle.spell(wanted));
    }
    if (value.kind != PLOTC_ENUM || wanted.kind != Kind::Enum) {
        return text;
    }
    const Enum& type = bundle.enums[EnumId{wanted.which}];
    const auto found = std::ranges::find(type.cases, text, &EnumCase::name);
    if (found == type.cases.end()) {
        throw std::invalid_argument("`" + type.name + "` has no case `" + text + "`");
    }
    return EnumValue{EnumId{wanted.which}, static_cast<std::uint32_t>(found - type.cases.begin())};
}

} // namespace plotc::capi

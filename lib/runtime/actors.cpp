#include "runtime/saved_game.hpp"

namespace plotc {
namespace {

/// Null for a number that nobody has.
Actor* find_actor(std::vector<Actor>& actors, const Value& who) {
    std::string name;
    if (const auto* number = std::get_if<std::int32_t>(&who); number == nullptr) {
        name = as<std::string>(who);
    } else if (*number != -1) {
        std::int64_t before = *number;
        const auto found = std::ranges::find_if(actors, [&](const Actor& a) { return a.is_created && before-- == 0; });
        return found != actors.end() ? &*found : nullptr;
    }
    const auto found = std::find_if(actors.rbegin(), actors.rend(), [&](const Actor& a) { return a.name == name; });
    return found != actors.rend() ? &*found : &actors.emplace_back(Actor{name});
}

} // namespace

void follow_command(const Bundle& bundle, const Command& command, std::vector<Actor>& actors) {
    const Signature& signature = bundle.commands[command.command];
    const Value* second = signature.built_in && command.arguments.size() > 1 ? &command.arguments[1] : nullptr;
    const auto* vector = std::get_if<Vec3>(second);
    for (std::size_t i = 0; i < std::min(command.arguments.size(), signature.parameters.size()); ++i) {
        const Parameter& parameter = signature.parameters[i];
        if (parameter.type.kind != Kind::Actor) {
            continue;
        }
        if (parameter.effect == ActorEffect::Creates) {
            const auto* model = std::get_if<std::string>(second);
            actors.push_back({to_text(bundle, command.arguments[i]), true, false, model != nullptr ? *model : ""});
        } else if (parameter.effect == ActorEffect::Removes || vector != nullptr) {
            Actor* actor = find_actor(actors, command.arguments[i]);
            if (actor != nullptr && vector != nullptr) {
                (signature.name == "SetPosition" ? actor->position : actor->rotation) = *vector;
            } else if (actor != nullptr) {
                actor->is_removed = true;
            }
        }
    }
}

} // namespace plotc

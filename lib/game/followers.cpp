#include "game/followers.hpp"

#include "base/spelling.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {

std::int32_t hash_in(std::string_view text) { return static_cast<std::int32_t>(unity::parse_id(text)); }

unity::ObjectId row_number(const std::string& path) { return unity::parse_id(path.substr(path.rfind('[') + 1)) + 1; }

void FollowerChecker::run(const CheckRows& check_rows) {
    context_.scenes.visit(kind_.component, [&](const unity::Address& address, const unity::Values& values) {
        (context_.game.*kind_.tally).all.push_back(address.file->path());
        check({address, values}, check_rows);
    });
    append(context_.game.findings, faults_.finish(context_.game.sources));
}

void FollowerChecker::complain(const SceneComponent& follower, const unity::Place& place, std::string message,
                               std::string help) {
    std::string name = context_.scenes.name_of_owner(follower.values); // This throws if the GameObject is damaged.
    faults_.add({follower.address.file->path(), std::move(name)}, place,
                {Rule::StaleState, {}, std::move(message), std::move(help)});
}

void FollowerChecker::pass_over(const SceneComponent& follower, std::string_view why) {
    const std::string& path = follower.address.file->path();
    (context_.game.*kind_.tally).unchecked.push_back(path);
    context_.game.details.push_back(
        fmt::format("a {} in {} is not checked, as {}", kind_.noun, context_.files.shown_path(path), why));
}

void FollowerChecker::check_missing_animator(const SceneComponent& follower, const unity::Property* reference) {
    // A prefab cannot refer to an object of a scene, so each instance is given its Animator.
    if (!is_scene_name(follower.address.file->path())) {
        return;
    }
    const GameCode& code = context_.code();
    if (std::ranges::any_of(kind_.animator_members,
                            [&](const std::string& member) { return code.assigned_members.contains(member); })) {
        pass_over(follower, fmt::format("the C# gives {}s their Animator", kind_.noun));
    } else if (code.has_unread_file) {
        pass_over(follower, "a C# file that cannot be read may give it its Animator");
    } else {
        complain(follower, follower.own_place(reference), "has no Animator to follow, so it never changes",
                 fmt::format("in Unity, drag the character onto the {}'s {}", kind_.noun, kind_.animator_label));
    }
}

void FollowerChecker::check(const SceneComponent& follower, const CheckRows& check_rows) {
    const unity::Property* reference = follower.values.find(kind_.animator_field);
    const unity::Target animator = context_.scenes.follow(reference);
    if (animator.is == unity::Target::Is::Missing) {
        check_missing_animator(follower, reference);
        return;
    }
    const unity::Property* named = animator.values.find("m_Controller");
    const Controllers::Found* found =
        named != nullptr && named->reference ? context_.controllers.find(named->reference->guid) : nullptr;
    if (found == nullptr) {
        pass_over(follower, "its Animator has no controller that can be read");
        return;
    }
    const std::vector<unity::ControllerLayer>& layers = found->controller.layers;
    const unity::ObjectId index = unity::parse_id(follower.values.text(kind_.layer_field));
    if (index < 0 || index >= std::ssize(layers)) {
        complain(follower, follower.place_of(kind_.layer_field),
                 fmt::format("follows a layer that is gone: `{}` has only {}", file_name(found->path),
                             count_of(layers.size(), "layer")),
                 fmt::format("in Unity, pick the {}'s Layer again", kind_.noun));
    } else if (const unity::ControllerLayer& layer = layers[static_cast<std::size_t>(index)]; layer.is_whole) {
        const auto states = std::span(found->controller.states);
        check_rows(follower, {*found, layer, states.subspan(layer.first_state, layer.end_state - layer.first_state)});
    } else {
        pass_over(follower, "its layer is synced, or has states in a file that was not found");
    }
}

} // namespace plotc

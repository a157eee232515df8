#include "game/driven_objects.hpp"

#include "base/spelling.hpp"
#include "base/state_hash.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// A blend tree's clips have hashes that only Cinemachine makes. No Animator ever reports one.
std::vector<const AnimatorState*> without_clips(std::span<const AnimatorState> states) {
    std::vector<const AnimatorState*> own;
    for (const AnimatorState& state : states) {
        if (state.hash == state_hash(state.path)) {
            own.push_back(&state);
        }
    }
    return own;
}

void report_gone_row(FollowerChecker& checker, const SceneComponent& object, const FollowedLayer& followed,
                     const std::string& row) {
    const std::string path(object.values.text(row + ".path"));
    std::vector<std::string> paths;
    for (const AnimatorState* state : without_clips(followed.states)) {
        paths.push_back(state->path);
    }
    const std::optional<std::string> nearest = nearest_name(path, paths);
    const bool is_path_live = nearest == path;
    checker.complain(
        object, object.place_of(row + ".path"),
        is_path_live ? fmt::format("waits for the state `{}` under the hash of another", path)
                     : fmt::format("waits for the state `{}`, which the layer `{}` of `{}` does not have", path,
                                   followed.layer.name, file_name(followed.found.path)),
        advice_in_unity(is_path_live ? std::nullopt : nearest,
                        fmt::format("pick a state for row {} of its States, or delete the row", row_number(row))));
}

/// A running game is told only a state's hash, so the object keeps a list of which machine each is in.
void check_known_states(FollowerChecker& checker, const SceneComponent& object, const FollowedLayer& followed,
                        const std::set<std::int32_t>& listed) {
    std::set<std::int32_t> known = listed;
    for (const std::string& row : object.values.items("knownStates")) {
        known.insert(hash_in(object.values.text(row + ".hash")));
    }
    std::set<std::int32_t> covered = listed;
    std::vector<std::string> unknown;
    for (const AnimatorState* state : without_clips(followed.states)) {
        if (covered.contains(state->parent_hash)) {
            covered.insert(state->hash);
            if (!known.contains(state->hash)) {
                unknown.push_back(state->path);
            }
        }
    }
    if (!unknown.empty()) {
        checker.complain(object, object.place_of("knownStates.Array.size"),
                         fmt::format("does not know of {}, so the row of {} machine does not apply there",
                                     list_names(unknown), unknown.size() == 1 ? "its" : "their"),
                         "the controller has changed; in Unity, select this object, and save");
    }
}

void check_object_rows(FollowerChecker& checker, const SceneComponent& object, const FollowedLayer& followed) {
    std::set<std::int32_t> live;
    for (const AnimatorState* state : without_clips(followed.states)) {
        live.insert(state->hash);
    }
    std::set<std::int32_t> listed;
    for (const std::string& row : object.values.items("states")) {
        const std::string_view path = object.values.text(row + ".path");
        const std::int32_t hash = hash_in(object.values.text(row + ".hash"));
        if (live.contains(hash) && hash == state_hash(path)) {
            listed.insert(hash);
        } else if (!path.empty()) {
            report_gone_row(checker, object, followed, row);
        }
    }
    if (!object.values.is_partial) {
        check_known_states(checker, object, followed, listed);
    }
}

} // namespace

const unity::ComponentKind state_driven_object{"caac7ee556a44e6980a23bfd3dc6d486"};

void check_driven_objects(const FollowerContext& context) {
    const FollowerKind kind{.component = state_driven_object,
                            .noun = "state-driven object",
                            .full_noun = "a state-driven object",
                            .animator_field = "animator",
                            .layer_field = "layer",
                            .animator_label = "Animator",
                            .animator_members = {"animator"},
                            .tally = &Game::driven_objects};
    FollowerChecker checker(kind, context);
    checker.run([&](const SceneComponent& object, const FollowedLayer& followed) {
        check_object_rows(checker, object, followed);
    });
}

} // namespace plotc

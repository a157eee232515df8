#include "game/cameras.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

/// A clip has no hash that can be worked out without its name, but the camera remembers its blend tree.
bool may_be_unnamed_clip(const unity::Values& camera, std::int32_t hash, const std::set<std::int32_t>& trees) {
    const std::vector<std::string> cached = camera.items("HashOfParent");
    return !trees.empty() && (cached.empty() || std::ranges::any_of(cached, [&](const std::string& row) {
                                  return hash_in(camera.text(row + ".Hash")) == hash &&
                                         trees.contains(hash_in(camera.text(row + ".HashOfParent")));
                              }));
}

class CameraRows {
  public:
    CameraRows(const FollowerContext& context, FollowerChecker& checker) : context_(context), checker_(checker) {}

    void operator()(const SceneComponent& camera, const FollowedLayer& followed) {
        const unity::ControllerLayer& layer = followed.layer;
        std::set<std::int32_t> live{0}; // This is the default row's.
        std::set<std::int32_t> open_trees(layer.states_with_unnamed_clips.begin(),
                                          layer.states_with_unnamed_clips.end());
        for (const AnimatorState& state : followed.states) {
            live.insert(state.hash);
            if (followed.found.is_overridden && state.path.find('/') != std::string::npos) {
                open_trees.insert(state.parent_hash);
            }
        }
        for (const std::string& row : camera.values.items("Instructions")) {
            const std::int32_t hash = hash_in(camera.values.text(row + ".FullHash"));
            if (live.contains(hash) || may_be_unnamed_clip(camera.values, hash, open_trees)) {
                continue;
            }
            const unity::Target shot = context_.scenes.follow(camera.values.find(row + ".Camera"));
            if (shot.is == unity::Target::Is::Missing) {
                continue;
            }
            const auto [former, is_new] = former_paths_.try_emplace({&layer, hash});
            if (is_new) {
                former->second = context_.controllers.former_path(hash, followed.states);
            }
            const std::string shot_name = context_.scenes.name_of_owner(shot.values);
            checker_.complain(
                camera, camera.place_of(row + ".FullHash"),
                fmt::format("waits for {} the layer `{}` of `{}` does not have",
                            former->second ? "the state `" + *former->second + "`, which" : "a state that", layer.name,
                            file_name(followed.found.path)),
                fmt::format("it was renamed or deleted, so this row never cuts to {}; in Unity, pick a state for "
                            "row {} of the camera's list, or delete the row",
                            shot_name.empty() ? "its camera" : "`" + shot_name + "`", row_number(row)));
        }
    }

  private:
    const FollowerContext& context_;
    FollowerChecker& checker_;
    std::map<std::pair<const unity::ControllerLayer*, std::int32_t>, std::optional<std::string>> former_paths_;
};

} // namespace

const unity::ComponentKind state_driven_camera{
    "325a6a3050a061e4b8aa51386c30e8e1",
    {{"m_AnimatedTarget", "AnimatedTarget"},
     {"m_LayerIndex", "LayerIndex"},
     {"m_Instructions", "Instructions"},
     {"m_FullHash", "FullHash"},
     {"m_VirtualCamera", "Camera"},
     {"m_ParentHash", "HashOfParent"},
     {"m_Hash", "Hash"}},
};

void check_cameras(const FollowerContext& context) {
    const FollowerKind kind{.component = state_driven_camera,
                            .noun = "camera",
                            .full_noun = "a state-driven camera",
                            .animator_field = "AnimatedTarget",
                            .layer_field = "LayerIndex",
                            .animator_label = "Animated Target",
                            .animator_members = {"m_AnimatedTarget", "AnimatedTarget"},
                            .tally = &Game::cameras};
    FollowerChecker checker(kind, context);
    checker.run(CameraRows(context, checker));
}

} // namespace plotc

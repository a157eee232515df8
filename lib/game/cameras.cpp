#include "game/cameras.hpp"

#include "base/spelling.hpp"
#include "game/controllers.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

using unity::Address;
using unity::Property;
using unity::Target;
using unity::Values;

std::int32_t hash_in(std::string_view text) { return static_cast<std::int32_t>(unity::parse_id(text)); }

class CameraChecker {
  public:
    CameraChecker(const FileSystem& files, unity::Scenes& scenes, const std::function<const GameCode&()>& code,
                  Game& game)
        : files_(files), scenes_(scenes), code_(code), game_(game), controllers_(files, game.root, game.files) {}

    void run() {
        scenes_.visit(state_driven_camera, [&](const Address& address, const Values& camera) {
            game_.cameras.push_back(address.file->path());
            check({address, camera});
        });
        for (auto& [key, fault] : faults_) {
            // A prefab is named only if no scene uses it.
            std::stable_partition(fault.holders.begin(), fault.holders.end(),
                                  [](const auto& holder) { return is_scene(holder.first); });
            GameFinding& finding = game_.findings.emplace_back(GameFinding{std::move(fault.diagnostic)});
            std::vector<std::string> names;
            for (const auto& [path, object] : fault.holders) {
                if (std::ranges::count(finding.scenes, path) == 0 && (names.empty() || is_scene(path))) {
                    names.emplace_back(file_name(path));
                }
                finding.scenes.push_back(path);
            }
            const std::string& object = fault.holders.front().second;
            finding.diagnostic.message =
                fmt::format("{} in {} {}", object.empty() ? "a state-driven camera" : "the camera `" + object + "`",
                            list_names(names), finding.diagnostic.message);
        }
    }

  private:
    struct Camera {
        const Address& address;
        const Values& values;
    };

    /// One line of a prefab may be at fault in many scenes, and is reported once.
    struct Fault {
        Diagnostic diagnostic;                                    ///< Its message lacks the camera's name.
        std::vector<std::pair<std::string, std::string>> holders; ///< Each a file, and the camera's name there.
    };

    static bool is_scene(std::string_view path) { return file_extension(path) == ".unity"; }

    void complain(const Camera& camera, const unity::Place& place, const std::string& message, std::string help) {
        std::string name = scenes_.name_of_owner(camera.values); // This throws if the GameObject is damaged.
        const auto [fault, is_new] = faults_.try_emplace({place.path, place.lines_above, message});
        if (is_new) {
            fault->second.diagnostic = {Rule::StaleState, game_.span_of(place), message, std::move(help)};
        }
        fault->second.holders.emplace_back(camera.address.file->path(), std::move(name));
    }

    void pass_over(const Camera& camera, std::string_view why) {
        game_.unchecked_cameras.push_back(camera.address.file->path());
        game_.details.push_back(
            fmt::format("a camera in {} is not checked, as {}", files_.shown_path(camera.address.file->path()), why));
    }

    /// Where the camera's own file has `property`, or else the instance that brings it in.
    static unity::Place own_place(const Camera& camera, const Property* property) {
        if (property != nullptr && property->file == camera.address.file) {
            return property->place();
        }
        const unity::SceneObject& object = *camera.address.file->find(camera.address.path.front());
        return object.place_of(object.source.line_at(0));
    }

    void check_missing_animator(const Camera& camera, const Property* reference) {
        // A prefab cannot refer to an object of a scene, so each instance is given its Animator.
        if (!is_scene(camera.address.file->path())) {
            return;
        }
        const GameCode& code = code_();
        if (code.assigned_members.contains("m_AnimatedTarget") || code.assigned_members.contains("AnimatedTarget")) {
            pass_over(camera, "the C# gives cameras their Animator");
        } else if (code.has_unread_file) {
            pass_over(camera, "a C# file that cannot be read may give it its Animator");
        } else {
            complain(camera, own_place(camera, reference), "has no Animator to follow, so it never changes",
                     "in Unity, drag the character onto the camera's Animated Target");
        }
    }

    void check(const Camera& camera) {
        const Property* reference = camera.values.find("AnimatedTarget");
        const Target animator = scenes_.follow(reference);
        if (animator.is == Target::Is::Missing) {
            check_missing_animator(camera, reference);
            return;
        }
        const Property* named = animator.values.find("m_Controller");
        const Controllers::Found* found =
            named != nullptr && named->reference ? controllers_.find(named->reference->guid) : nullptr;
        if (found == nullptr) {
            pass_over(camera, "its Animator has no controller that can be read");
            return;
        }
        const std::vector<unity::ControllerLayer>& layers = found->controller.layers;
        const Property* layer = camera.values.find("LayerIndex");
        const unity::ObjectId index = layer != nullptr ? unity::parse_id(layer->text) : 0;
        if (index < 0 || index >= std::ssize(layers)) {
            complain(camera, layer != nullptr ? layer->place() : own_place(camera, nullptr),
                     fmt::format("follows a layer that is gone: `{}` has only {}", file_name(found->path),
                                 count_of(layers.size(), "layer")),
                     "in Unity, pick the camera's Layer again");
        } else if (!layers[static_cast<std::size_t>(index)].is_whole) {
            pass_over(camera, "its layer is synced, or has states in a file that was not found");
        } else {
            check_rows(camera, *found, layers[static_cast<std::size_t>(index)]);
        }
    }

    /// A clip has no hash that can be worked out without its name, but the camera remembers its blend tree.
    static bool may_be_unnamed_clip(const Camera& camera, std::int32_t hash, const std::set<std::int32_t>& trees) {
        const std::vector<std::string> cached = camera.values.items("HashOfParent");
        return !trees.empty() && (cached.empty() || std::ranges::any_of(cached, [&](const std::string& row) {
                                      return hash_in(camera.values.text(row + ".Hash")) == hash &&
                                             trees.contains(hash_in(camera.values.text(row + ".HashOfParent")));
                                  }));
    }

    void check_rows(const Camera& camera, const Controllers::Found& found, const unity::ControllerLayer& layer) {
        const auto states =
            std::span(found.controller.states).subspan(layer.first_state, layer.end_state - layer.first_state);
        std::set<std::int32_t> live{0}; // This is the default row's.
        std::set<std::int32_t> open_trees(layer.states_with_unnamed_clips.begin(),
                                          layer.states_with_unnamed_clips.end());
        for (const AnimatorState& state : states) {
            live.insert(state.hash);
            if (found.is_overridden && state.path.find('/') != std::string::npos) {
                open_trees.insert(state.parent_hash);
            }
        }
        for (const std::string& row : camera.values.items("Instructions")) {
            const Property* written = camera.values.find(row + ".FullHash");
            const std::int32_t hash = written != nullptr ? hash_in(written->text) : 0;
            if (live.contains(hash) || may_be_unnamed_clip(camera, hash, open_trees)) {
                continue;
            }
            const Target shot = scenes_.follow(camera.values.find(row + ".Camera"));
            if (shot.is == Target::Is::Missing) {
                continue;
            }
            const auto [former, is_new] = former_paths_.try_emplace({&layer, hash});
            if (is_new) {
                former->second = controllers_.former_path(hash, states);
            }
            const std::string shot_name = scenes_.name_of_owner(shot.values);
            complain(camera, written->place(),
                     fmt::format("waits for {} the layer `{}` of `{}` does not have",
                                 former->second ? "the state `" + *former->second + "`, which" : "a state that",
                                 layer.name, file_name(found.path)),
                     fmt::format("it was renamed or deleted, so this row never cuts to {}; in Unity, pick a state for "
                                 "row {} of the camera's list, or delete the row",
                                 shot_name.empty() ? "its camera" : "`" + shot_name + "`",
                                 unity::parse_id(row.substr(row.rfind('[') + 1)) + 1));
        }
    }

    const FileSystem& files_;
    unity::Scenes& scenes_;
    const std::function<const GameCode&()>& code_;
    Game& game_;
    Controllers controllers_;
    std::map<std::pair<const unity::ControllerLayer*, std::int32_t>, std::optional<std::string>> former_paths_;
    std::map<std::tuple<std::string, std::uint32_t, std::string>, Fault> faults_;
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

void check_cameras(const FileSystem& files, unity::Scenes& scenes, const std::function<const GameCode&()>& code,
                   Game& game) {
    CameraChecker(files, scenes, code, game).run();
}

} // namespace plotc

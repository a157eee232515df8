#include "unity_assets/controller.hpp"

#include "base/spelling.hpp"
#include "base/state_hash.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace plotc::unity {
namespace {

constexpr std::string_view controller_class = "91";
constexpr std::string_view machine_class = "1107";
constexpr std::string_view override_class = "221";
constexpr std::string_view blend_tree_class = "206";
/// A path repeats all those above it, so depth costs its square.
constexpr std::size_t deepest_machine = 128;

class ControllerWalk {
  public:
    ControllerWalk(const UnityFile& file, GuidIndex& others) : file_(file), others_(others) {}

    /// Throws Damage.
    Controller run() {
        const Yaml& controller = find_controller();
        const Yaml* layers = controller.find("m_AnimatorLayers");
        layers = layers != nullptr ? layers : controller.find("m_Layers");
        if (layers == nullptr) {
            throw Damage{Rule::Syntax, controller.key_slice,
                         "this controller has no list of layers: the file is truncated or damaged", restore_help};
        }
        check_last_object(*layers);
        for (const Yaml& layer : layers->items) {
            const std::string& synced = layer["m_SyncedLayerIndex"].text;
            result_.layers.push_back({layer["m_Name"].text, result_.states.size()});
            if (!synced.empty() && !synced.starts_with('-')) {
                result_.layers.back().is_whole = false;
                result_.remarks.push_back(
                    fmt::format("the layer `{}` is synced: its states are listed under the layer that it follows",
                                layer["m_Name"].text));
            } else if (const Found root = follow(file_, layer["m_StateMachine"]); root.object != nullptr) {
                machines_.clear();
                add_machine(root, std::nullopt, 0);
            }
            result_.layers.back().end_state = result_.states.size();
        }
        if (!unnamed_.empty()) {
            result_.remarks.push_back(fmt::format("{} in blend trees cannot be listed, as no .meta file gives the name",
                                                  count_of(unnamed_.size(), "clip")));
        }
        return std::move(result_);
    }

  private:
    struct Found {
        const UnityFile* file = nullptr;
        const Object* object = nullptr;
    };

    const Yaml& find_controller() const {
        const Object* main = file_.find("9100000");
        const auto first = std::ranges::find(file_.objects, controller_class, &Object::class_id);
        if (first != file_.objects.end()) {
            return (main != nullptr && main->class_id == controller_class ? *main : *first).fields;
        }
        if (std::ranges::find(file_.objects, override_class, &Object::class_id) != file_.objects.end()) {
            throw Damage{Rule::Syntax,
                         {},
                         "this is an override controller, which has no states of its own",
                         "name the controller that it overrides"};
        }
        throw Damage{Rule::Syntax,
                     {},
                     "this file holds no animator controller: it is truncated, or of another kind",
                     "name a .controller file; if this is one, restore it from version control"};
    }

    /// A file that was cut between two lines is still YAML, and would silently lose the states below the cut.
    void check_last_object(const Yaml& layers) const {
        const Object& last = file_.objects.back();
        const bool lacks_machines = last.class_id == machine_class &&
                                    last.fields.find("m_ChildStateMachines") == nullptr &&
                                    last.fields.find("m_ChildStateMachine") == nullptr;
        const bool should_have_them =
            last.fields.find("m_ObjectHideFlags") != nullptr ||
            std::ranges::any_of(file_.objects, [&](const Object& other) {
                return other.class_id == machine_class && stops_short_of(last.fields, other.fields);
            });
        const bool ends_in_layer = last.class_id == controller_class && layers.items.size() > 1 &&
                                   stops_short_of(layers.items.back(), layers.items.front());
        if ((lacks_machines && should_have_them) || ends_in_layer) {
            throw Damage{Rule::Syntax, last.header, "this file is truncated: it stops in the middle of this object",
                         restore_help};
        }
    }

    Found look_up(const UnityFile& from, const Reference& target) {
        const UnityFile* file = target.guid.empty() ? &from : others_.objects_of(target.guid);
        return {file, file != nullptr ? file->find(target.file_id) : nullptr};
    }

    /// A state or a machine. One that is silently left out would be reported as renamed.
    Found follow(const UnityFile& from, const Yaml& pointer) {
        const std::optional<Reference> target = pointer.reference();
        if (!target || target->is_null()) {
            return {};
        }
        const Found found = look_up(from, *target);
        if (found.object == nullptr && !target->guid.empty()) {
            result_.layers.back().is_whole = false;
            result_.remarks.push_back(
                fmt::format("some states are kept in another file, which was not found: its guid is {}", target->guid));
        } else if (found.object == nullptr || found.object->fields.find("m_Name") == nullptr) {
            throw Damage{Rule::Syntax, &from == &file_ ? pointer.slice : Slice(),
                         fmt::format("the state or machine {} is missing: the file is truncated, or a merge lost it",
                                     target->file_id),
                         restore_help};
        }
        return found;
    }

    AnimatorState add_state(const Object& object, const std::optional<AnimatorState>& parent) {
        std::string path = (parent ? parent->path + "." : "") + object.fields["m_Name"].text;
        const std::int32_t hash = state_hash(path);
        return result_.states.emplace_back(AnimatorState{std::move(path), hash, parent ? parent->hash : 0});
    }

    /// The new layout wraps each reference in a record with its position; the old one lists them bare.
    std::vector<Found> members(Found machine, std::string_view list, std::string_view field, std::string_view old) {
        const Yaml& fields = machine.object->fields;
        std::vector<Found> found;
        for (const Yaml& item : fields[fields.find(list) != nullptr ? list : old].items) {
            if (const Found member = follow(*machine.file, item.reference() ? item : item[field]);
                member.object != nullptr) {
                found.push_back(member);
            }
        }
        return found;
    }

    void add_machine(Found machine, const std::optional<AnimatorState>& parent, std::size_t depth) {
        const Slice slice = machine.file == &file_ ? machine.object->header : Slice();
        if (!machines_.insert(machine.object).second) {
            throw Damage{Rule::Syntax, slice,
                         "this state machine is inside itself or in two places, as a bad merge leaves it",
                         restore_help};
        }
        if (depth > deepest_machine) {
            throw Damage{Rule::Limit, slice, "state machines are nested more than 128 deep", "flatten some of them"};
        }
        const AnimatorState own = add_state(*machine.object, parent);
        for (const Found state : members(machine, "m_ChildStates", "m_State", "m_States")) {
            add_clips(state, add_state(*state.object, own));
        }
        for (const Found inner : members(machine, "m_ChildStateMachines", "m_StateMachine", "m_ChildStateMachine")) {
            add_machine(inner, own, depth + 1);
        }
    }

    /// The clips of a state's blend tree, and of the trees within it.
    void add_clips(Found state, const AnimatorState& owner) {
        const Yaml& fields = state.object->fields;
        const std::vector<Yaml>& old_motions = fields["m_Motions"].items; // the later ones are synced layers'
        const Yaml* const own_motion = old_motions.empty() ? &fields["m_Motion"] : &old_motions.front();
        std::vector<std::pair<const UnityFile*, const Yaml*>> pending{{state.file, own_motion}};
        std::set<const Object*> trees;
        std::set<std::string> names;
        while (!pending.empty()) {
            const auto [from, pointer] = pending.back();
            pending.pop_back();
            const std::optional<Reference> motion = pointer->reference();
            // A plain clip needs no name, so that a controller with no blend tree costs no search.
            if (!motion || motion->is_null() ||
                (pointer == own_motion && (motion->file_id == "7400000" || (*pointer)["type"].text == "3"))) {
                continue;
            }
            const Found found = look_up(*from, *motion);
            if (found.object != nullptr && found.object->class_id == blend_tree_class) {
                const std::vector<Yaml>& children = found.object->fields["m_Childs"].items;
                for (std::size_t i = trees.insert(found.object).second ? children.size() : 0; i-- > 0;) {
                    pending.emplace_back(found.file, &children[i]["m_Motion"]);
                }
            } else if (found.object == nullptr && motion->guid.empty()) {
                note_unnamed_clip(owner);
                result_.remarks.push_back(fmt::format(
                    "a motion of `{}` is missing: the file may be truncated, or a merge lost it", owner.path));
            } else if (pointer != own_motion) {
                const std::optional<std::string> name = name_clip(found, *motion);
                if (name && names.insert(*name).second) {
                    result_.states.push_back({owner.path + "/" + *name, clip_hash(owner.hash, *name), owner.hash});
                } else if (!name) {
                    note_unnamed_clip(owner);
                }
            } else if (found.object == nullptr) {
                note_unnamed_clip(owner); // It may be a blend tree in a file that was not found.
            }
        }
    }

    void note_unnamed_clip(const AnimatorState& owner) {
        result_.layers.back().states_with_unnamed_clips.push_back(owner.hash);
    }

    std::optional<std::string> name_clip(Found found, const Reference& clip) {
        if (found.object != nullptr) {
            return found.object->fields["m_Name"].text;
        }
        std::optional<std::string> name = clip.guid.empty() ? std::nullopt : others_.clip_name(clip);
        if (!name) {
            unnamed_.emplace(clip.guid, clip.file_id);
        }
        return name;
    }

    const UnityFile& file_;
    GuidIndex& others_;
    Controller result_;
    std::set<const Object*> machines_; ///< Of the layer that is being walked.
    std::set<std::pair<std::string, std::string>> unnamed_;
};

} // namespace

Controller read_controller(const SourceFile& source, GuidIndex& others) {
    const UnityFile file = read_unity_file(source);
    try {
        return file.damage ? Controller{{}, {}, file.damage} : ControllerWalk(file, others).run();
    } catch (const Damage& damage) {
        return {{}, {}, damage};
    }
}

} // namespace plotc::unity

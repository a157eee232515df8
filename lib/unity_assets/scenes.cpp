#include "unity_assets/scenes.hpp"

#include "system/parallel.hpp"
#include "unity_assets/guid_index.hpp"
#include "unity_assets/properties.hpp"

#include <algorithm>
#include <limits>

namespace plotc::unity {
namespace {

// Prefabs that each hold two of the next make a number of objects that doubles with every file, so each is bounded.
constexpr std::size_t deepest_prefabs = 64;
constexpr std::size_t most_components_in_file = 10'000;
constexpr std::size_t most_effort = 200'000;

/// Unity renamed the fields that tie an instance to its prefab in 2018.
const Yaml& either_field(const Yaml& fields, std::string_view name, std::string_view former_name) {
    return fields[fields.find(name) != nullptr ? name : former_name];
}

ObjectId id_in(const Yaml& reference) { return parse_id(reference["fileID"].text); }

ObjectId source_of(const SceneObject& stripped) {
    return id_in(either_field(stripped.fields, "m_CorrespondingSourceObject", "m_PrefabParentObject"));
}

ObjectId instance_of(const SceneObject& stripped) {
    return id_in(either_field(stripped.fields, "m_PrefabInstance", "m_PrefabInternal"));
}

/// The id that a file gives to an object of one of its instances, unless a stripped object gives it another.
ObjectId nested_id(ObjectId instance, ObjectId source) {
    return (instance ^ source) & std::numeric_limits<ObjectId>::max();
}

bool lists_any(const Yaml& references, const std::set<ObjectId>& ids) {
    return std::ranges::any_of(references.items, [&](const Yaml& item) { return ids.contains(id_in(item)); });
}

} // namespace

Scenes::Scenes(const FileSystem& files, const std::vector<std::string>& paths,
               std::span<const ComponentKind* const> kinds)
    : scenes_(paths.size()) {
    std::vector<std::string> scripts;
    std::ranges::transform(kinds, std::back_inserter(scripts), &ComponentKind::script_guid);
    std::vector<std::string> guids(paths.size());
    parallel_for(paths.size(), [&](std::size_t i) {
        SceneFile& file = *(scenes_[i] = std::make_unique<SceneFile>(files, paths[i], scripts));
        if (file_extension(paths[i]) == ".prefab") {
            guids[i] = meta_field(files, paths[i], "guid:");
        } else if (file.components.empty() && file.instances.empty()) {
            file.forget(true);
        }
    });
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!guids[i].empty() && scenes_[i]->damage.empty()) {
            prefabs_.emplace(std::move(guids[i]), scenes_[i].get());
        }
    }
}

SceneFile* Scenes::prefab_of(const SceneObject& instance) {
    const auto found = prefabs_.find(either_field(instance.fields, "m_SourcePrefab", "m_ParentPrefab")["guid"].text);
    return found == prefabs_.end() ? nullptr : found->second;
}

void Scenes::spend_effort(const SceneFile& file, std::size_t depth) {
    if (depth > deepest_prefabs || ++effort_ > most_effort) {
        throw SceneDamage{file.path(), "has prefabs that are nested too deeply to follow"};
    }
}

const std::vector<Scenes::Path>& Scenes::components_in(SceneFile& file, const ComponentKind& kind, std::size_t depth) {
    const auto [known, is_new] = components_.try_emplace({&file, &kind});
    if (!is_new) {
        return known->second;
    }
    std::vector<Path> paths;
    for (const auto& [id, script] : file.components) {
        if (script == kind.script_guid) {
            paths.push_back({id});
        }
    }
    open_prefabs_.push_back(&file);
    for (const auto& [instance, guid] : file.instances) {
        const auto prefab = prefabs_.find(guid);
        if (prefab == prefabs_.end()) {
            if (const auto packaged = kind.in_packages.find(guid); packaged != kind.in_packages.end()) {
                paths.push_back({instance, packaged->second});
            }
        } else if (std::ranges::count(open_prefabs_, prefab->second) > 0 || depth == deepest_prefabs) {
            prefab->second->damage = depth == deepest_prefabs ? "is nested more than 64 prefabs deep"
                                                              : "holds itself, as a bad merge leaves a prefab";
        } else {
            for (const Path& inner : components_in(*prefab->second, kind, depth + 1)) {
                paths.emplace_back(inner).insert(paths.back().begin(), instance);
            }
        }
        if (paths.size() > most_components_in_file) {
            file.damage = "holds more than 10,000 components of one kind";
            break;
        }
    }
    open_prefabs_.pop_back();
    return known->second = file.damage.empty() ? std::move(paths) : std::vector<Path>();
}

Target::Is Scenes::locate(SceneFile& file, ObjectId id, Path& path) {
    spend_effort(file, path.size());
    const SceneObject* object = file.find(id);
    if (object == nullptr) {
        return locate_unlisted(file, id, path);
    }
    if (!object->is_stripped) {
        path.push_back(id);
        return Target::Is::Found;
    }
    const SceneObject* instance = file.find(instance_of(*object));
    if (instance == nullptr) {
        return file.is_cut ? Target::Is::Unknown : Target::Is::Missing;
    }
    path.push_back(instance->id);
    SceneFile* prefab = prefab_of(*instance);
    if (prefab != nullptr && prefab->damage.empty()) {
        return locate(*prefab, source_of(*object), path);
    }
    path.push_back(source_of(*object));
    return Target::Is::Found;
}

/// An object of a nested prefab that the file has no stripped object for, found by working its id back.
Target::Is Scenes::locate_unlisted(SceneFile& file, ObjectId id, Path& path) {
    bool is_unknown = file.is_cut;
    const std::size_t size = path.size();
    for (const auto& [instance, guid] : file.instances) {
        const auto prefab = prefabs_.find(guid);
        const bool is_readable = prefab != prefabs_.end() && prefab->second->damage.empty();
        // Making the id dropped its sign.
        for (const ObjectId source :
             {nested_id(instance, id), nested_id(instance, id) | std::numeric_limits<ObjectId>::min()}) {
            path.resize(size);
            path.push_back(instance);
            if (is_readable) {
                const Target::Is is = locate(*prefab->second, source, path);
                if (is == Target::Is::Found) {
                    return is;
                }
                is_unknown |= is == Target::Is::Unknown;
                continue;
            }
            const auto changes_it = [&](const Yaml& change) { return id_in(change["target"]) == source; };
            if (std::ranges::any_of(file.find(instance)->fields["m_Modification"]["m_Modifications"].items,
                                    changes_it)) {
                path.push_back(source);
                return Target::Is::Found;
            }
            is_unknown = true;
        }
    }
    path.resize(size);
    return is_unknown ? Target::Is::Unknown : Target::Is::Missing;
}

Scenes::Layered Scenes::layer(SceneFile& file, std::span<const ObjectId> path, const ComponentKind* kind,
                              bool needs_ids) {
    if (file.find(path.front()) == nullptr) {
        throw SceneDamage{file.path(), "lacks an object that an instance of it should have"};
    }
    const SceneObject& object = *file.find(path.front());
    const Property origin{.holder = {&file}, .file = &file, .object = &object};
    if (path.size() == 1) {
        return {read_properties(origin, kind), {object.id}, object.class_id};
    }
    SceneFile* prefab = prefab_of(object);
    Layered inner = prefab != nullptr && prefab->damage.empty() ? layer(*prefab, path.subspan(1), kind, true)
                                                                : Layered{{.is_partial = true}, {path[1]}};
    const Yaml& changes = object.fields["m_Modification"];
    inner.is_removed =
        inner.is_removed || lists_any(changes["m_RemovedComponents"], inner.ids) || is_under_removed(object, inner);
    for (auto& [property, value] : inner.values.by_path) {
        value.holder.file = &file;
        value.holder.path.insert(value.holder.path.begin(), object.id);
    }
    std::vector<const Yaml*> own_changes;
    for (const Yaml& change : changes["m_Modifications"].items) {
        if (inner.ids.contains(id_in(change["target"]))) {
            own_changes.push_back(&change);
        }
    }
    apply_changes(inner.values, origin, own_changes, kind);
    std::set<ObjectId> ids;
    for (const ObjectId id : inner.ids) {
        ids.insert(nested_id(object.id, id));
    }
    for (const SceneObject* stripped :
         needs_ids ? file.stripped_objects(inner.class_id) : std::vector<const SceneObject*>()) {
        if (instance_of(*stripped) == object.id && inner.ids.contains(source_of(*stripped))) {
            ids.insert(stripped->id);
        }
    }
    inner.ids = std::move(ids);
    return inner;
}

/// The root of a nested prefab has no father of its own: its instance names one.
Target Scenes::parent_of(const Values& transform, const Address& address) {
    Target father = follow(transform.find("m_Father"));
    for (Path path = address.path; father.is != Target::Is::Found && path.size() > 1;) {
        path.pop_back();
        const Values instance = layer(*address.file, path, nullptr, false).values;
        father = follow(instance.find("m_Modification.m_TransformParent"));
    }
    return father;
}

/// Whether `instance` removes the GameObject that has the component `inner`, or one above that.
bool Scenes::is_under_removed(const SceneObject& instance, const Layered& inner) {
    const Yaml& removed = instance.fields["m_Modification"]["m_RemovedGameObjects"];
    Target owner = removed.items.empty() ? Target() : follow(inner.values.find("m_GameObject"));
    while (owner.is == Target::Is::Found) {
        if (lists_any(removed, layer(*owner.address.file, owner.address.path, nullptr, true).ids)) {
            return true;
        }
        const Target transform = follow(owner.values.find("m_Component.Array.data[0].component"));
        owner = follow(parent_of(transform.values, transform.address).values.find("m_GameObject"));
    }
    return false;
}

Target Scenes::follow(const Property* reference) {
    const ObjectId id = reference != nullptr && reference->reference ? parse_id(reference->reference->file_id) : 0;
    if (id == 0) {
        return {};
    }
    Target target{Target::Is::Unknown, reference->holder};
    SceneFile* file = reference->file;
    if (const std::string& guid = reference->reference->guid; !guid.empty()) {
        const auto prefab = prefabs_.find(guid);
        if (prefab == prefabs_.end() || !prefab->second->damage.empty()) {
            return target;
        }
        target.address = {file = prefab->second};
    }
    // A scene has a stripped object for all that it refers to, so there is nothing to look for among its instances.
    if (file_extension(file->path()) != ".prefab" && file->find(id) == nullptr) {
        return {file->is_cut ? Target::Is::Unknown : Target::Is::Missing};
    }
    if (target.is = locate(*file, id, target.address.path); target.is != Target::Is::Found) {
        return {target.is};
    }
    Layered found = layer(*target.address.file, target.address.path, nullptr, false);
    target.values = std::move(found.values);
    return found.is_removed ? Target() : target;
}

std::string Scenes::name_of_owner(const Values& component) {
    return std::string(follow(component.find("m_GameObject")).values.text("m_Name"));
}

void Scenes::visit(const ComponentKind& kind, const std::function<void(const Address&, const Values&)>& use) {
    for (const std::unique_ptr<SceneFile>& file : scenes_) {
        components_in(*file, kind, 0);
    }
    for (const std::unique_ptr<SceneFile>& file : scenes_) {
        try {
            for (const Path& path : components_in(*file, kind, 0)) {
                effort_ = 0;
                if (const Layered found = layer(*file, path, &kind, false); !found.is_removed) {
                    use({file.get(), path}, found.values);
                }
            }
        } catch (const SceneDamage& damage) {
            damaged_objects_.emplace(damage.path, damage.cause);
        }
        file->forget(false);
    }
}

std::map<std::string, std::string> Scenes::damaged_files() const {
    std::map<std::string, std::string> damaged = damaged_objects_;
    for (const std::unique_ptr<SceneFile>& file : scenes_) {
        if (!file->damage.empty()) {
            damaged[file->path()] = file->damage;
        }
    }
    return damaged;
}

} // namespace plotc::unity

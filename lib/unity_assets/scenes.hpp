// A component's final values: what the Inspector would show for it, wherever they were written.
//
// A scene holds a prefab instance as a list of changes to its prefab, which may itself hold instances. So a component
// is known by its address, the instances that lead to it, and its values are the innermost prefab's with each
// instance's changes laid over them. To check a new kind of component, describe it as a ComponentKind and visit it.
#pragma once

#include "unity_assets/scene_file.hpp"

#include <set>

namespace plotc::unity {

struct ComponentKind {
    std::string script_guid;
    /// Today's name for each field that was renamed, as `[FormerlySerializedAs]` gives it.
    std::map<std::string, std::string, std::less<>> new_names;
    /// Where it lies in the prefabs of a package, which are not in the project's folders: a guid and an id.
    std::map<std::string, ObjectId> in_packages;
};

struct Address {
    SceneFile* file = nullptr;  ///< The outermost.
    std::vector<ObjectId> path; ///< An instance in `file`, one in that instance's prefab, and so on; last, the object.
};

/// A value that holds no others: a number, a text or a reference.
struct Property {
    std::string text;
    std::optional<Reference> reference;
    Address holder; ///< The instances that lead to the file in which it is written.
    SceneFile* file = nullptr;
    const SceneObject* object = nullptr;
    Slice slice;

    Place place() const { return object->place_of(slice); }
};

struct Values {
    /// By Unity's property paths, such as `rows.Array.data[2].hash` and `rows.Array.size`.
    std::map<std::string, Property, std::less<>> by_path;
    /// The object's own prefab cannot be read, as with a model or a package's, so only the changes to it are known.
    bool is_partial = false;

    const Property* find(std::string_view path) const;
    /// Empty if there is no such value.
    std::string_view text(std::string_view path) const;
    /// How the paths of a list's items start, such as `rows.Array.data[2]`, for those that have any value.
    std::vector<std::string> items(const std::string& list) const;
};

/// What a reference leads to.
struct Target {
    enum class Is : std::uint8_t { Found, Missing, Unknown };
    Is is = Is::Missing;
    Address address;
    Values values;
};

/// The scenes and prefabs of one Unity project.
class Scenes {
  public:
    /// Scans `paths`, in parallel, for the components of `kinds` and for the instances that may hold one.
    Scenes(const FileSystem& files, const std::vector<std::string>& paths, std::span<const ComponentKind* const> kinds);

    /// Calls `use` for each component of that kind in each scene and prefab, its instances included. The values last
    /// until `use` returns. A file that turns out to be damaged is given up.
    void visit(const ComponentKind& kind, const std::function<void(const Address&, const Values&)>& use);

    /// Null, removed and deleted objects are all Missing. These two are for `use` to call.
    Target follow(const Property* reference);
    /// Of the GameObject that has the component; empty if it is not known.
    std::string name_of_owner(const Values& component);

    /// Each file that was given up, and why.
    std::map<std::string, std::string> damaged_files() const;

  private:
    using Path = std::vector<ObjectId>;
    /// An object's values as one file has them, and the ids by which that file may call it.
    struct Layered {
        Values values;
        std::set<ObjectId> ids;
        std::uint32_t class_id = 0;
        bool is_removed = false;
    };

    SceneFile* prefab_of(const SceneObject& instance);
    const std::vector<Path>& components_in(SceneFile& file, const ComponentKind& kind, std::size_t depth);
    Target::Is locate(SceneFile& file, ObjectId id, Path& path);
    Target::Is locate_unlisted(SceneFile& file, ObjectId id, Path& path);
    Layered layer(SceneFile& file, std::span<const ObjectId> path, const ComponentKind* kind, bool needs_ids);
    bool is_under_removed(const SceneObject& instance, const Layered& inner);
    Target parent_of(const Values& transform, const Address& address);
    void spend_effort(const SceneFile& file, std::size_t depth);

    std::vector<std::unique_ptr<SceneFile>> scenes_; ///< Prefabs too.
    std::map<std::string, SceneFile*, std::less<>> prefabs_;
    std::map<std::pair<const SceneFile*, const ComponentKind*>, std::vector<Path>> components_;
    std::vector<const SceneFile*> open_prefabs_;
    std::size_t effort_ = 0;                             ///< Spent on the component that is being visited.
    std::map<std::string, std::string> damaged_objects_; ///< The first that was met in each file.
};

} // namespace plotc::unity

// A scene or a prefab, read without ever being held whole.
//
// A project's scenes run to hundreds of megabytes, of which a check needs a few objects. One pass over the lines notes
// where each object starts, and an object is parsed only when it is asked for.
#pragma once

#include "system/file_system.hpp"
#include "unity_assets/unity_yaml.hpp"

#include <map>

namespace plotc::unity {

/// Unity's `fileID`.
using ObjectId = std::int64_t;

/// 0, which is Unity's null, if `text` is no number.
ObjectId parse_id(std::string_view text);

/// A part of one line of a file.
struct Place {
    std::string path;
    std::uint32_t lines_above = 0;
    std::string line;
    Slice marked;
};

struct SceneObject {
    ObjectId id = 0;
    std::uint32_t class_id = 0;
    bool is_stripped = false; ///< It only stands for an object of a prefab instance.
    std::uint32_t lines_above = 0;
    SourceFile source; ///< The object alone, with its header. The slices of `fields` point into it.
    Yaml fields;

    Place place_of(Slice slice) const;
};

/// Thrown when an object that is needed cannot be read.
struct SceneDamage {
    std::string path;
    std::string cause; ///< It reads on from the file's name.
};

class SceneFile {
  public:
    /// An object that names another file by its guid.
    struct Mention {
        ObjectId id = 0;
        std::string guid;
    };

    /// Notes the components whose script has one of `script_guids`. What cannot be read is told in `damage`.
    SceneFile(const FileSystem& files, std::string path, std::span<const std::string> script_guids);

    const std::string& path() const { return path_; }
    /// Null if there is none. Throws SceneDamage.
    const SceneObject* find(ObjectId id);
    /// The stripped objects of a class. Throws SceneDamage.
    std::vector<const SceneObject*> stripped_objects(std::uint32_t class_id);
    /// Frees the parsed objects, and with `is_done` the list of where they are.
    void forget(bool is_done);

    std::vector<Mention> components; ///< With their scripts.
    std::vector<Mention> instances;  ///< With their prefabs.
    std::string damage;              ///< Why none of it is used. It reads on from the file's name.
    bool is_cut = false;             ///< Its last line has no end.

  private:
    struct Start {
        ObjectId id;
        std::uint64_t offset;
        std::uint32_t lines_above;
        std::uint32_t class_id : 31;
        std::uint32_t is_stripped : 1;
    };

    void scan(std::span<const std::string> script_guids);
    void read_line(std::string_view line, std::uint64_t offset, std::span<const std::string> script_guids);
    SceneObject parse(std::size_t index) const;

    const FileSystem* files_;
    std::string path_;
    std::uint64_t size_ = 0;
    std::uint32_t lines_ = 0;
    std::vector<Start> starts_;
    std::vector<std::uint32_t> by_id_; ///< Indexes into `starts_`, sorted when the first object is asked for.
    std::map<ObjectId, SceneObject> parsed_;
};

} // namespace plotc::unity

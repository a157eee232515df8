#include "game/story_components.hpp"

#include "unity_assets/guid_index.hpp"

#include <array>

namespace plotc {
namespace {

/// An instance leaves out the fields of a new item that are empty or 0.
WrittenOverride read_override(const SceneComponent& component, const std::string& item) {
    constexpr std::array<std::string_view, 6> fields{".StringValue", ".IntValue", ".FloatValue",
                                                     ".BoolValue",   ".IntValue", ".ParamType"};
    const unity::Values& values = component.values;
    const unity::ObjectId kind = unity::parse_id(values.text(item + ".ParamType"));
    const auto holds = kind >= 0 && kind < std::ssize(fields) ? static_cast<WrittenOverride::Holds>(kind)
                                                              : WrittenOverride::Holds::Unknown;
    const std::string field = item + std::string(fields.at(raw(holds)));
    const std::string id(values.text(item + ".Guid"));
    const std::string name = item + ".FieldName";
    return {(id.empty() ? "" : id + ".") + std::string(values.text(name)), holds, std::string(values.text(field)),
            component.place_of(name), component.place_of(values.find(field) != nullptr ? field : name)};
}

class StoryComponentReader {
  public:
    StoryComponentReader(const FileSystem& files, unity::Scenes& scenes, const std::vector<std::string>& paths)
        : scenes_(scenes) {
        for (const std::string& path : paths) {
            if (path.ends_with(story_extension)) {
                story_folders_.emplace(unity::meta_field(files, path, "guid:"), parent_path(path));
            }
        }
        story_folders_.erase("");
    }

    std::vector<StoryComponent> read() {
        std::vector<StoryComponent> components;
        scenes_.visit(story_runner, [&](const unity::Address& address, const unity::Values& values) {
            if (!values.text("playOnStart").empty()) {
                components.push_back(read_common({address, values}, "playOnStart"));
                components.back().is_runner = true;
            }
        });
        scenes_.visit(story_overrides, [&](const unity::Address& address, const unity::Values& values) {
            if (!values.text("graph").empty() || !values.items("_overrides").empty()) {
                components.push_back(read_overrides({address, values}));
            }
        });
        return components;
    }

  private:
    static std::string story_guid(const unity::Values& values) {
        const unity::Property* story = values.find("story");
        return story != nullptr && story->reference ? story->reference->guid : "";
    }

    StoryComponent read_common(const SceneComponent& component, std::string_view link_field) {
        const unity::Values& values = component.values;
        const std::string guid = story_guid(values);
        const auto folder =
            story_folders_.find(guid.empty() ? story_guid(scenes_.follow(values.find("runner")).values) : guid);
        return {.holder = {component.address.file->path(), scenes_.name_of_owner(values)},
                .is_partial = values.is_partial,
                .story_folder = folder != story_folders_.end() ? folder->second : "",
                .link = std::string(values.text(link_field)),
                .link_place = component.place_of(link_field),
                .own_place = component.own_place(values.find(link_field))};
    }

    StoryComponent read_overrides(const SceneComponent& component) {
        StoryComponent read = read_common(component, "graph");
        if (const unity::Property* key = component.values.find("key");
            key != nullptr && is_scene_name(key->file->path())) {
            read.key = key->text;
            read.key_place = key->place();
        }
        for (const std::string& item : component.values.items("_overrides")) {
            read.overrides.push_back(read_override(component, item));
        }
        constexpr std::string_view size = "_overrides.Array.size";
        if (unity::parse_id(component.values.text(size)) > std::ssize(read.overrides)) {
            read.overrides.push_back({.name_place = component.place_of(size)}); // All of its fields are empty.
        }
        return read;
    }

    unity::Scenes& scenes_;
    std::map<std::string, std::string> story_folders_; ///< By the guids of their .plotstory files.
};

} // namespace

const unity::ComponentKind story_overrides{"5774eb6df90448bdbf2a5f870b5fbe4a"};
const unity::ComponentKind story_runner{"12465f076c524cbaa25d03d5acaef9c8"};

std::vector<StoryComponent> read_story_components(const FileSystem& files, unity::Scenes& scenes,
                                                  const std::vector<std::string>& paths) {
    return StoryComponentReader(files, scenes, paths).read();
}

} // namespace plotc

#include "unity_assets/guid_index.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace plotc::unity {
namespace {

bool holds_objects(std::string_view path) {
    const std::string extension = file_extension(path);
    return extension == ".asset" || extension == ".controller" || extension == ".blendtree";
}

/// Most of a game's .meta files belong to textures and scripts, and are not worth opening.
bool may_hold_motion(std::string_view path) {
    constexpr std::array<std::string_view, 11> kinds{".anim", ".fbx", ".blend", ".dae", ".3ds", ".max",
                                                     ".ma",   ".mb",  ".c4d",   ".glb", ".gltf"};
    return holds_objects(path) || std::ranges::find(kinds, file_extension(path)) != kinds.end();
}

/// The lines of the first field that starts with `opening`. A clip's curves run to megabytes, and are not needed.
std::string first_field(const SourceFile& file, std::string_view opening) {
    const std::string_view text = file.text;
    std::size_t at = text.find(opening);
    while (at != std::string_view::npos && at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
        at = text.find(opening, at + 1);
    }
    if (at == std::string_view::npos) {
        return "";
    }
    Slice lines = file.line_at(static_cast<std::uint32_t>(at));
    for (std::size_t next = text.find_first_not_of("\r\n", lines.end);
         next != std::string_view::npos && text.substr(next).starts_with("   ");
         next = text.find_first_not_of("\r\n", lines.end)) {
        lines.end = file.line_at(static_cast<std::uint32_t>(next)).end;
    }
    const std::optional<Yaml> field = read_plain_yaml(file.view(lines));
    return field && !field->items.empty() ? field->items.front().text : "";
}

/// Each version of Unity keeps a model's clip names in its own way.
std::optional<std::string> model_clip_name(const Yaml& importer, const std::string& id, std::string_view stem) {
    if (const Yaml* name = importer["fileIDToRecycleName"].find(id)) {
        return name->text;
    }
    for (const Yaml& row : importer["internalIDToNameTable"].items) {
        if (row["first"]["74"].text == id) {
            return row["second"].text;
        }
    }
    const std::vector<Yaml>& clips = importer["animations"]["clipAnimations"].items;
    for (const Yaml& clip : clips) {
        const std::string& own_id = clip["internalID"].text;
        if (own_id == id || (clips.size() == 1 && (own_id.empty() || own_id == "0"))) {
            return clip["name"].text;
        }
    }
    const std::size_t sign = stem.find('@'); // `Hero@Run.fbx` holds the clip `Run`
    return clips.empty() && sign != std::string_view::npos ? std::optional(std::string(stem.substr(sign + 1)))
                                                           : std::nullopt;
}

} // namespace

std::vector<std::string> asset_folders(const FileSystem& files, const std::string& path, const std::string& fallback) {
    std::vector<std::string> folders{fallback};
    for (std::string folder = parent_path(path); folder != parent_path(folder); folder = parent_path(folder)) {
        if (file_name(folder) != "Assets" && file_name(folder) != "Packages") {
            continue;
        }
        // A plug-in may have an Assets folder of its own, so go on up until the project's settings are met.
        const std::string project = parent_path(folder);
        folders = {join_path(project, "Assets"), join_path(project, "Packages")};
        if (files.kind_of(join_path(project, "ProjectSettings")) == FileKind::Folder) {
            break;
        }
    }
    std::erase_if(folders, [&](const std::string& folder) { return files.kind_of(folder) != FileKind::Folder; });
    return folders;
}

std::string meta_field(const FileSystem& files, const std::string& asset, std::string_view opening) {
    try {
        return first_field(files.read_source(asset + ".meta", "", Language::Other), opening);
    } catch (const Failure&) {
        return "";
    }
}

SourceFile GuidIndex::read(const std::string& path) {
    try {
        std::string bytes = file_system_.read(path, max_file_bytes).bytes.value_or("");
        searched_.files.push_back(path);
        return decode_source(path, Language::Other, std::move(bytes));
    } catch (const Failure&) {
        return {}; // the caller says which names could not be found
    }
}

std::string GuidIndex::meta_of(const std::string& guid) {
    for (const std::string& folder : std::exchange(folders_, {})) {
        Listing found;
        file_system_.list_files(
            folder, [](const std::string& below) { return !below.ends_with('~'); }, found); // as Unity does
        append(searched_.folders, std::move(found.folders));
        std::ranges::sort(found.files);
        for (const std::string& meta : found.files) {
            if (file_extension(meta) == ".meta" && may_hold_motion(file_stem(meta))) {
                paths_.emplace(first_field(read(meta), "guid:"), meta);
            }
        }
    }
    const auto found = paths_.find(guid);
    return found == paths_.end() ? "" : found->second;
}

const UnityFile* GuidIndex::objects_of(const std::string& guid) {
    const std::string meta = meta_of(guid);
    if (meta.empty() || !holds_objects(file_stem(meta))) {
        return nullptr;
    }
    const auto [file, is_new] = files_.try_emplace(guid);
    if (is_new) {
        file->second = read_unity_file(read(join_path(parent_path(meta), file_stem(meta))));
    }
    return file->second.damage ? nullptr : &file->second;
}

std::optional<std::string> GuidIndex::clip_name(const Reference& clip) {
    const auto [known, is_new] = clips_.try_emplace({clip.guid, clip.file_id});
    const std::string meta = meta_of(clip.guid);
    if (!is_new || meta.empty()) {
        return known->second;
    }
    const std::string_view name = file_stem(meta);
    if (file_extension(name) == ".anim") {
        // A binary clip, or one that Git LFS has not fetched, is named as its file is.
        const std::string own = first_field(read(join_path(parent_path(meta), name)), "  m_Name:");
        known->second = own.empty() ? std::string(file_stem(name)) : own;
    } else if (const std::optional<Yaml> settings = read_plain_yaml(read(meta).text)) {
        known->second = model_clip_name((*settings)["ModelImporter"], clip.file_id, file_stem(name));
    }
    return known->second;
}

} // namespace plotc::unity

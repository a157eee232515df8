#include "unity_assets/asset_kinds.hpp"

#include "unity_assets/guid_index.hpp"

#include <array>

namespace plotc::unity {
namespace {

/// A file that Unity wrote in binary has zeros among its first bytes, and no mark of UTF-16 before them.
bool starts_as_binary(std::string_view start) {
    return start.find('\0') != std::string_view::npos && !start.starts_with("\xFF\xFE") &&
           !start.starts_with("\xFE\xFF");
}

/// Where a project is saved as text, Unity keeps in binary only such things as lighting and terrain.
bool is_saved_as_binary(const FileSystem& files, const std::string& root) {
    std::array<char, 16> start{};
    const std::string settings = child_path(root, "ProjectSettings/ProjectSettings.asset");
    return files.kind_of(settings) == FileKind::File && starts_as_binary(files.read_part(settings, 0, start));
}

} // namespace

bool may_be_dialogue(const FileSystem& files, const std::string& path, const std::string& root,
                     const FieldSettings& settings) {
    const auto is_under = [&](std::string_view folder) { return is_within(path, child_path(root, folder)); };
    if (!root.empty() && (is_under("ProjectSettings") || is_under("UserSettings"))) {
        return false;
    }
    // The id of an asset's main object is its class and five zeros, and only a script's class can be a dialogue.
    const std::string main_id = meta_field(files, path, "  mainObjectFileID:");
    const bool is_scripts = main_id == "11400000";
    if (main_id.ends_with("00000") && !is_scripts) {
        return false;
    }
    std::array<char, 4096> buffer{};
    const std::string_view start = files.read_part(path, 0, buffer);
    if (starts_as_binary(start)) {
        return is_scripts || root.empty() || is_saved_as_binary(files, root);
    }
    const SourceFile source = files.read_source(path, path, Language::Other);
    if (source.text.starts_with("%YAML") && source.text.find("--- !u!114 ") == std::string::npos) {
        return false;
    }
    // TextMesh Pro's fonts are scripts' assets of many megabytes, and nearly every project has some.
    const bool holds_texture = source.text.find("\n--- !u!28 ") != std::string::npos;
    const AssetReading::Is is = holds_texture && source.text.find("\n  m_FaceInfo:") != std::string::npos
                                    ? AssetReading::Is::Other
                                    : read_dialogue_asset(source, settings).is;
    return is == AssetReading::Is::Dialogue || is == AssetReading::Is::Opaque;
}

} // namespace plotc::unity

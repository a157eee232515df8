#include "unity_assets/unity_folders.hpp"

#include "unity_assets/unity_yaml.hpp"

namespace plotc::unity {

bool UnityFolders::holds(const std::string& folder, std::string_view name) const {
    return files_.kind_of(child_path(folder, name)) != FileKind::Missing;
}

const std::string& UnityFolders::root_of(const std::string& folder) {
    std::vector<std::string> unknown;
    std::string root;
    for (std::string above = folder; root.empty(); above = parent_path(above)) {
        if (const auto known = roots_.find(above); known != roots_.end()) {
            root = known->second;
            break;
        }
        unknown.push_back(above);
        const auto is_folder = [&](std::string_view name) {
            return files_.kind_of(child_path(above, name)) == FileKind::Folder;
        };
        root = is_folder("ProjectSettings") && is_folder("Assets") ? above : "";
        if (above == parent_path(above)) {
            break;
        }
    }
    for (std::string& each : unknown) {
        roots_.emplace(std::move(each), root);
    }
    return roots_.at(folder);
}

bool UnityFolders::is_built_game(const std::string& folder, const std::string& root) const {
    const std::string_view name = file_name(folder);
    if (name.ends_with("_Data")) { // Windows and Linux
        return holds(folder, "StreamingAssets") || holds(folder, "globalgamemanagers");
    }
    if (name.ends_with(".app")) {
        return holds(folder, "Contents");
    }
    if (name == "StreamingAssets") { // The web
        return !is_within(folder, child_path(root, "Assets")) && !is_within(folder, child_path(root, "Packages"));
    }
    return (name == "Data" && holds(parent_path(folder), "Unity-iPhone.xcodeproj")) ||
           (name == "unityLibrary" && holds(folder, "src/main"));
}

bool UnityFolders::is_yarn_package(const std::string& folder) const {
    constexpr std::string_view package = "dev.yarnspinner.unity";
    if (file_name(folder).starts_with(package) ||
        (holds(folder, "Runtime") &&
         (holds(folder, "Runtime/YarnSpinner.Unity.asmdef") ||
          (holds(folder, "Runtime/DialogueRunner.cs") && file_name(folder).starts_with("Yarn"))))) {
        return true;
    }
    const std::string manifest = child_path(folder, "package.json");
    if (files_.kind_of(manifest) != FileKind::File) {
        return false;
    }
    try {
        // A package that only depends on it has the name as a key, and YAML's flow style takes in JSON.
        const std::optional<Yaml> fields = read_plain_yaml(files_.read_source(manifest, "", Language::Other).text);
        return fields && (*fields)["name"].text.starts_with(package);
    } catch (const Failure&) {
        return false;
    }
}

bool UnityFolders::is_passed_over(const std::string& folder) {
    const std::string_view name = file_name(folder);
    if (name == "node_modules") {
        return true;
    }
    const std::string parent = parent_path(folder);
    const std::string& root = root_of(parent);
    if (root.empty()) {
        return false;
    }
    const bool is_unitys = parent == root && (name == "Library" || name == "Temp" || name == "Logs" || name == "obj");
    return is_unitys || name.ends_with('~') || is_built_game(folder, root) || is_yarn_package(folder);
}

} // namespace plotc::unity

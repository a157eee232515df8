#include "driver/depfile.hpp"

#include <set>

namespace plotc {
namespace {

bool is_spellable(std::string_view path) {
    // Make and Ninja both know the colon of a drive.
    return path.substr(path_root(path).size()).find_first_of("%=:;|*?[\\'\"&<>^`") == std::string_view::npos &&
           !path.starts_with('~') && !path.ends_with(')') && !path.ends_with(' ') &&
           std::ranges::none_of(path, [](char c) { return static_cast<unsigned char>(c) < ' '; });
}

std::string spell_for_make(std::string_view path) {
    std::string spelt;
    for (const char c : path) {
        spelt.append(c == '$' ? "$" : (c == ' ' || c == '#' ? "\\" : "")).append(1, c);
    }
    return spelt;
}

/// The outermost folder around `output` that holds no input. A build tree inside the project changes with each build,
/// and would never be up to date if it were listed.
std::optional<std::string> find_build_tree(const std::set<std::string>& inputs, const std::string& output) {
    std::optional<std::string> tree;
    for (std::string folder = parent_path(output); folder != parent_path(folder); folder = parent_path(folder)) {
        if (std::ranges::any_of(inputs, [&](const std::string& input) { return is_within(input, folder); })) {
            break;
        }
        tree = folder;
    }
    return tree;
}

} // namespace

Depfile make_depfile(const Project& project, const std::string& output) {
    std::set<std::string> inputs(project.searched.files.begin(), project.searched.files.end());
    for (const ProjectFile& file : project.files) {
        if (!file.is_stdin) {
            inputs.insert(file.path);
        }
    }
    const std::optional<std::string> build_tree = find_build_tree(inputs, project.file_system->absolute_path(output));
    for (const std::string& folder : project.searched.folders) {
        if (!build_tree || !is_within(folder, *build_tree)) {
            inputs.insert(folder);
        }
    }
    Depfile depfile{spell_for_make(output) + ":"};
    std::string empty_rules; // without them, Make stops when a prerequisite is deleted
    const auto add = [&](const std::string& path) {
        depfile.text += " \\\n  " + spell_for_make(path);
        empty_rules += "\n" + spell_for_make(path) + ":\n";
    };
    const std::string working_folder = project.file_system->absolute_path(".");
    const bool is_absolute = project.file_system->absolute_path(output) == join_path("", output);
    for (const std::string& input : inputs) {
        const std::string path = is_absolute ? input : relative_path(input, working_folder);
        is_spellable(path) ? add(path) : depfile.unspellable.push_back(path);
    }
    if (!depfile.unspellable.empty()) {
        add("plotc-always-rebuild");
    }
    depfile.text += "\n" + empty_rules;
    return depfile;
}

} // namespace plotc

#include "project/yarn_project.hpp"

#include "base/unicode.hpp"
#include "project/bad_settings.hpp"
#include "project/project.hpp"
#include "system/glob.hpp"
#include "system/memo.hpp"
#include "unity_assets/unity_folders.hpp"
#include "yarn/script.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

using Enters = std::function<bool(const std::string&)>;

bool is_yarn_name(const std::string& path) { return file_extension(path) == ".yarn"; }

/// Yarn Spinner matches whatever the case, and only a star is a wildcard. So in both a pattern and a path, the other
/// signs that a Glob would read are swapped for ones that no name has.
std::string as_matched(std::string_view text) {
    std::string folded = fold_case_utf8(text);
    for (char& c : folded) {
        c = c == '?' ? '\1' : (c == '{' ? '\2' : (c == '}' ? '\3' : c));
    }
    return folded;
}

bool any_pattern_matches(const YarnProject& project, std::span<const std::string> patterns, const std::string& path) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        const std::string whole = pattern.ends_with('/') ? pattern + "**" : pattern;
        return Glob(as_matched(parent_path(project.path)), as_matched(whole)).matches(as_matched(path));
    });
}

/// A pattern that matches a folder takes out all that is in it.
bool is_excluded(const YarnProject& project, std::string path) {
    for (; !is_within(project.path, path) && path != parent_path(path); path = parent_path(path)) {
        if (any_pattern_matches(project, project.settings.exclude, path)) {
            return true;
        }
    }
    return false;
}

struct ScriptOutline {
    std::string path;
    std::set<std::string> titles;  ///< But for those of node groups, which may be shared.
    std::set<std::string> targets; ///< Of its jumps and detours to other scripts.
};

ScriptOutline outline_of(const FileSystem& files, const std::string& path) {
    const SourceFile file = files.read_source(path, files.shown_path(path), Language::Yarn);
    Ast unused;
    Diagnostics reported_later;
    const yarn::Script script = yarn::parse(file, unused, reported_later);
    ScriptOutline outline{path};
    for (const yarn::NodeSyntax& node : script.nodes) {
        if (node.whens.empty()) {
            outline.titles.emplace(file.view(node.title));
        }
    }
    for (const yarn::Statement& statement : script.statements) {
        const bool is_link = statement.is == yarn::Statement::Is::Jump || statement.is == yarn::Statement::Is::Detour;
        if (std::string target(file.view(statement.name)); is_link && !outline.titles.contains(target)) {
            outline.targets.insert(std::move(target));
        }
    }
    return outline;
}

/// Without the list that Unity keeps, all that can be told is that two scripts with one title are not both in it.
void leave_out_rivals(const FileSystem& files, YarnProject& project) {
    std::vector<ScriptOutline> scripts;
    std::set<std::string> targets;
    for (const std::string& path : project.files) {
        const ScriptOutline& script = scripts.emplace_back(outline_of(files, path));
        targets.insert(script.targets.begin(), script.targets.end());
    }
    std::ranges::stable_sort(scripts, std::greater<>(),
                             [](const ScriptOutline& script) { return script.titles.size(); });
    std::map<std::string, std::string> owners;
    for (const ScriptOutline& script : scripts) {
        const auto shared =
            std::ranges::find_if(script.titles, [&](const auto& title) { return owners.contains(title); });
        const auto is_needed = [&](const auto& title) { return targets.contains(title) && !owners.contains(title); };
        if (shared != script.titles.end() && std::ranges::none_of(script.titles, is_needed)) {
            project.remarks.push_back(fmt::format(
                "{} is passed over: it shares the title `{}` with {}, and {} lists no sources",
                files.shown_path(script.path), *shared, file_name(owners.at(*shared)), file_name(project.path)));
            project.files.erase(script.path);
            continue;
        }
        for (const std::string& title : script.titles) {
            owners.emplace(title, script.path);
        }
    }
}

std::string text_of_meta(const FileSystem& files, YarnProject& project, const std::string& path) {
    const std::string meta = path + ".meta";
    if (files.kind_of(meta) != FileKind::File) {
        return "";
    }
    project.searched.files.push_back(meta);
    return files.read_source(meta, files.shown_path(meta), Language::Other).text;
}

/// Unity lists an old project's sources by their guids. False if it has no such list.
bool keep_listed_sources(const FileSystem& files, const Enters& enters, YarnProject& project) {
    const std::string list = text_of_meta(files, project, project.path);
    if (list.find("sourceScripts:") == std::string::npos) {
        return false;
    }
    Listing found;
    const std::size_t assets = project.path.rfind("/Assets/");
    files.list_files(assets == std::string::npos ? parent_path(project.path)
                                                 : project.path.substr(0, assets) + "/Assets",
                     enters, found);
    project.files.clear();
    for (const std::string& path : found.files) {
        const std::string meta = is_yarn_name(path) ? text_of_meta(files, project, path) : "";
        constexpr std::size_t guid_line = 38; // `guid: ` and 32 digits
        if (const std::size_t at = meta.find("guid: ");
            at != std::string::npos && list.find(meta.substr(at, guid_line)) != std::string::npos) {
            project.files.insert(path);
        }
    }
    return true;
}

/// `below` is all that lies below its folder.
void add_sources(const FileSystem& files, const Enters& enters, YarnProject& project, const Listing& below) {
    std::vector<std::string> candidates = below.files;
    for (std::string pattern : project.settings.sources) {
        Listing found;
        if (pattern.find("..") != std::string::npos || !path_root(pattern).empty()) {
            std::ranges::replace_if(
                pattern, [](char c) { return c == '{' || c == '}'; }, '?');
            Glob(parent_path(project.path), pattern.ends_with('/') ? pattern + "**" : pattern)
                .find(files, enters, found);
        }
        append(candidates, std::move(found.files));
        append(project.searched.folders, std::move(found.folders));
        project.searched.has_links |= found.has_links;
    }
    for (const std::string& path : candidates) {
        if (is_yarn_name(path) && any_pattern_matches(project, project.settings.sources, path) &&
            !is_excluded(project, path)) {
            project.files.insert(path);
        }
    }
    if (project.settings.is_script && !keep_listed_sources(files, enters, project)) {
        leave_out_rivals(files, project);
    }
}

bool is_in_hidden_folder(const std::string& path, const std::string& top) {
    return is_within(path, top) && path.find("/.", top.size()) != std::string::npos;
}

/// The lists that Unity generates there are read as a part of the game, and declare nothing.
bool is_in_unitys_settings(const std::string& path) {
    return parent_path(path).ends_with(yarn::generated_lists_folder);
}

/// Declarations count if they lie in a folder of its scripts, or below its own folder and in no other project's.
void add_neighbours(const FileSystem& files, YarnProject& project, Listing found) {
    const std::string folder = parent_path(project.path);
    std::set<std::string> script_folders;
    std::ranges::transform(project.files, std::inserter(script_folders, script_folders.end()), parent_path);
    for (const std::string& other : script_folders) {
        if (!is_within(other, folder)) {
            files.list_files(
                other, [](const std::string&) { return false; }, found);
        }
    }
    std::vector<std::string> inner_projects;
    for (const std::string& path : found.files) {
        if (is_yarn_project_name(path) && parent_path(path) != folder) {
            inner_projects.push_back(parent_path(path));
        }
    }
    for (const std::string& path : found.files) {
        const std::optional<Language> language = language_of(path);
        if ((!language && !is_definitions_name(path) && !is_test_name(path)) || is_in_hidden_folder(path, folder) ||
            is_in_unitys_settings(path)) {
            continue;
        }
        const bool is_near =
            script_folders.contains(parent_path(path)) ||
            std::ranges::none_of(inner_projects, [&](const std::string& inner) { return is_within(path, inner); });
        if (language == Language::Yarn && !project.files.contains(path) && is_within(path, folder)) {
            project.left_out.insert(path);
        } else if (language != Language::Yarn && is_near && !is_excluded(project, path)) {
            (is_test_name(path) ? project.tests : project.files).insert(path);
        }
    }
    append(project.searched.folders, std::move(found.folders));
}

/// The workspace is whichever folder a writer opens in an editor, so each one above the project is tried.
Listing find_definitions(const FileSystem& files, const Enters& enters, std::string folder, std::string_view pattern) {
    constexpr std::string_view workspace = "${workspaceRoot}/";
    const bool is_in_workspace = pattern.starts_with(workspace);
    for (;; folder = parent_path(folder)) {
        Listing found;
        Glob(folder, pattern.substr(is_in_workspace ? workspace.size() : 0)).find(files, enters, found);
        std::erase_if(found.files, [](const std::string& path) { return file_extension(path) != ".json"; });
        const auto holds = [&](std::string_view name) {
            return files.kind_of(child_path(folder, name)) != FileKind::Missing;
        };
        // A pattern that can match at any depth must not send the search over the whole disk.
        if (!found.files.empty() || !is_in_workspace || holds(".git") || folder == parent_path(folder) ||
            (pattern.find("**") != std::string_view::npos &&
             (holds("ProjectSettings") || folder == files.working_folder()))) {
            return found;
        }
    }
}

void add_definitions(const FileSystem& files, const Enters& enters, YarnProject& project) {
    for (const std::string& pattern : project.settings.definitions) {
        const Listing found = find_definitions(files, enters, parent_path(project.path), pattern);
        // No earlier release found Unity's list by way of the workspace, so what it lacks must not become an error.
        std::ranges::copy_if(
            found.files, std::inserter(project.files, project.files.end()),
            [&](const std::string& path) { return !pattern.starts_with('$') || !is_in_unitys_settings(path); });
        // Unity writes such files outside Assets, and teams often keep them out of git.
        if (found.files.empty()) {
            project.remarks.push_back(fmt::format("{} names the definitions `{}`, which are not there; commands that "
                                                  "only they declare are not checked",
                                                  files.shown_path(project.path), pattern));
        }
    }
}

} // namespace

bool is_yarn_project_name(std::string_view path) { return file_extension(path) == ".yarnproject"; }

bool is_definitions_name(std::string_view path) {
    return file_extension(path) == ".json" && file_extension("x" + std::string(file_stem(path))) == ".ysls";
}

YarnProject find_yarn_files(const FileSystem& files, const std::string& path) {
    Sources alone;
    const FileId id = alone.add(files.read_source(path, files.shown_path(path), Language::Other));
    Diagnostics mistakes;
    YarnProject project{path, yarn::read_project_settings(id, alone[id], mistakes)};
    require_sound_settings(alone, std::move(mistakes));
    unity::UnityFolders folders(files);
    const Enters enters = [&](const std::string& folder) {
        return file_name(folder) != ".git" &&
               (!folders.is_passed_over(folder) || names_folder(project.settings.sources, folder));
    };
    Listing below;
    files.list_files(parent_path(path), enters, below, HiddenFolders::AreSearched);
    project.searched.has_links = below.has_links;
    add_sources(files, enters, project, below);
    add_neighbours(files, project, std::move(below));
    add_definitions(files, enters, project);
    return project;
}

std::vector<std::string> yarn_projects_above(const FileSystem& files, std::string folder) {
    for (;; folder = parent_path(folder)) {
        std::vector<std::string> found;
        try {
            found = files_with(files, folder, ".yarnproject");
        } catch (const Failure&) {
            return {}; // A folder that may not be listed is no part of the user's project.
        }
        if (!found.empty() || folder == parent_path(folder) ||
            files.kind_of(join_path(folder, ".git")) != FileKind::Missing) {
            std::ranges::sort(found);
            return found;
        }
    }
}

} // namespace plotc

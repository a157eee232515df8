#include "project/games.hpp"

#include "project/table_files.hpp"
#include "system/memo.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Copies a game's sources into a project as its spans come to be needed.
class SpanMover {
  public:
    SpanMover(const Game& game, Project& project) : game_(game), project_(project) {}

    void move(Span& span, bool is_named) {
        if (!span.exists()) {
            return;
        }
        const auto [moved, is_new] = ids_.try_emplace(span.file, project_.sources.next_id());
        if (is_new) {
            SourceFile source = game_.sources[span.file];
            project_.files.add({source.path, Language::Other, false});
            source.path = project_.file_system->shown_path(source.path);
            project_.sources.add(std::move(source));
        }
        span.file = moved->second;
        project_.files[span.file].is_named |= is_named;
    }

  private:
    const Game& game_;
    Project& project_;
    std::map<FileId, FileId> ids_;
};

void add_findings(const Game& game, Project& project, const Request& request) {
    const std::vector<Glob> excluded = make_globs(project, project.config.exclude);
    const auto is_excluded = [&](const std::string& path) {
        return std::ranges::any_of(excluded, [&](const Glob& glob) { return glob.matches(path); });
    };
    const auto is_wanted = [&](const std::string& path) {
        return std::ranges::any_of(request.game_paths, [&](const std::string& one) { return is_within(path, one); }) &&
               !is_excluded(path);
    };
    const auto tally_of = [&](const Followers& followers) {
        return CheckedCount{static_cast<std::size_t>(std::ranges::count_if(followers.all, is_wanted)),
                            static_cast<std::size_t>(std::ranges::count_if(followers.unchecked, is_wanted))};
    };
    SpanMover mover(game, project);
    for (const auto& [diagnostic, scenes] : game.findings) {
        if (scenes.empty() ? is_wanted(game.sources[diagnostic.span.file].path)
                           : std::ranges::any_of(scenes, is_wanted)) {
            mover.move(project.game_findings.emplace_back(diagnostic).span, true);
        }
    }
    project.cameras += tally_of(game.cameras);
    project.driven_objects += tally_of(game.driven_objects);
    std::ranges::copy_if(game.story_components, std::back_inserter(project.story_components),
                         [&](const StoryComponent& component) { return is_wanted(component.holder.file); });
    if (!project.story_components.empty()) {
        std::ranges::copy_if(game.files, std::back_inserter(project.scripts_of_game),
                             [&](const std::string& path) { return language_of(path) && !is_excluded(path); });
    }
    std::map<std::string, std::vector<std::string>> damaged;
    for (const auto& [path, cause] : game.damaged) {
        if (is_wanted(path)) {
            damaged[cause].push_back(project.file_system->shown_path(path));
        }
    }
    for (const auto& [cause, paths] : damaged) {
        project.remarks.push_back(fmt::format(
            "{} {} {}", list_names(paths), paths.size() == 1 ? "is not checked: it" : "are not checked: each", cause));
    }
}

} // namespace

std::vector<std::string> named_paths(const Request& request) {
    std::vector<std::string> paths;
    for (const std::string& given : request.paths) {
        const std::string path = absolute_path_of(request, given);
        paths.push_back(path == request.config ? parent_path(path) : path);
    }
    return paths;
}

const Game& Games::at(const std::string& root) {
    if (const auto known = games_.find(root); known != games_.end()) {
        return known->second;
    }
    Game game = remembered(files_, "the game at " + root, [&] { return read_game(files_, root); });
    std::set<std::string> scripts;
    try {
        for (const std::string& path : game.starts.empty() ? std::span<std::string>() : game.files) {
            if (is_yarn_project_name(path)) {
                // Its scripts may lie outside Assets.
                std::ranges::copy_if(find_yarn_files(files_, path).files, std::inserter(scripts, scripts.end()),
                                     [](const std::string& file) { return language_of(file) == Language::Yarn; });
            } else if (language_of(path) == Language::Yarn) {
                scripts.insert(path);
            }
        }
        check_starts(files_, scripts, game);
    } catch (const Failure& failure) {
        game.details.push_back(fmt::format("the titles that the game starts are not checked: {}", failure.what()));
    }
    return games_.emplace(root, std::move(game)).first->second;
}

std::vector<std::string> Games::roots_under(const Request& request, const Project& searched,
                                            const FoundScripts& found) {
    std::set<std::string> candidates;
    for (const std::string& folder : searched.searched.folders) {
        if (file_name(folder) == "ProjectSettings") {
            candidates.insert(folders_.root_of(parent_path(folder)));
        }
    }
    for (const ProjectFile& file : found.files) {
        candidates.insert(folders_.root_of(parent_path(file.path)));
    }
    for (const YarnProject& yarn : found.yarn_projects) {
        candidates.insert(folders_.root_of(parent_path(yarn.path)));
    }
    std::set<std::string> roots;
    for (const std::string& path : named_paths(request)) {
        if (files_.kind_of(path) != FileKind::Folder) {
            continue;
        }
        std::ranges::copy_if(candidates, std::inserter(roots, roots.end()),
                             [&](const std::string& root) { return !root.empty() && is_within(root, path); });
        // A folder that holds only a story should not wait for all of the game's scenes.
        if (const std::string& root = folders_.root_of(path); !root.empty() && !roots.contains(root)) {
            Listing below_path;
            if (root != path) {
                files_.list_files(
                    path, [&](const std::string& below) { return !folders_.is_passed_over(below); }, below_path);
            }
            if (root == path || std::ranges::any_of(below_path.files, [](const std::string& file) {
                    return file.ends_with(".unity") || file.ends_with(".prefab") || file.ends_with(".cs");
                })) {
                roots.insert(root);
            }
        }
    }
    return {roots.begin(), roots.end()};
}

void Games::add_host(Project& project) {
    std::set<std::string> roots;
    for (const ProjectFile& file : project.files) {
        if (file.language == Language::Yarn || is_yarn_project_name(file.path)) {
            roots.insert(folders_.root_of(parent_path(file.path)));
        }
    }
    roots.erase("");
    if (roots.size() > 1) {
        project.details.emplace_back("the scripts lie in several Unity projects, so they are held to no game's C#");
    }
    if (roots.size() != 1) {
        return;
    }
    const Game& game = at(*roots.begin());
    const int project_version = project.host.project_version;
    project.host = game.host;
    project.host.project_version = project_version;
    project.has_read_game = true;
    SpanMover mover(game, project);
    for (auto* list : {&project.host.defined.commands, &project.host.defined.functions}) {
        std::ranges::for_each(*list, [&](yarn::Definition& definition) { mover.move(definition.span, false); });
    }
    append(project.details, std::vector(game.details));
}

void Games::add_to(Project& project, const Request& request) {
    add_host(project);
    if (!request.checks_game) {
        return;
    }
    if (request.yarn_project) {
        open_string_tables(project, *request.yarn_project, folders_.root_of(parent_path(request.yarn_project->path)));
    }
    for (const std::string& root : request.game_roots) {
        add_findings(at(root), project, request);
        append(project.details, std::vector(at(root).details));
    }
}

std::string Games::describe(const Request& request) {
    if (request.game_roots.empty()) {
        return "";
    }
    const Game& game = at(request.game_roots.front());
    if (!game.damaged.empty()) {
        const auto& [path, cause] = *game.damaged.begin();
        return fmt::format("this Unity project has {}; {} of them could not be looked at, such as {}, which {}",
                           describe_contents(game), game.damaged.size(), files_.shown_path(path), cause);
    }
    return fmt::format("this Unity project has {}, but no .dlg, .plot or .yarn script, dialogue asset or state-driven "
                       "camera; `plotc init` makes a starter story",
                       describe_contents(game));
}

} // namespace plotc

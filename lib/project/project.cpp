#include "project/project.hpp"

#include "plotc/locale.hpp"
#include "project/assets.hpp"
#include "project/bad_settings.hpp"
#include "project/games.hpp"
#include "project/locale_files.hpp"
#include "project/script_finder.hpp"
#include "system/parallel.hpp"

#include <fmt/core.h>

namespace plotc {

struct Search {
    Project project; ///< With its settings and remarks, and no script yet.
    std::vector<ProjectFile> files;
};

namespace {

/// The nearest plotc.toml at or above `path`, or nothing.
std::string find_config(const FileSystem& files, const std::string& path, std::map<std::string, std::string>& known) {
    const std::string start = files.kind_of(path) == FileKind::Folder ? path : parent_path(path);
    const auto [answer, is_new] = known.try_emplace(start);
    for (std::string folder = start; is_new; folder = parent_path(folder)) {
        if (std::string candidate = join_path(folder, config_name); files.kind_of(candidate) != FileKind::Missing) {
            return answer->second = std::move(candidate);
        }
        if (folder == parent_path(folder)) {
            break;
        }
    }
    return answer->second;
}

std::vector<Request> split_by_config(const Request& request) {
    const FileSystem& files = *request.file_system;
    std::map<std::string, std::vector<std::string>> paths_by_config;
    std::map<std::string, std::string> known;
    for (const std::string& path : request.paths.empty() ? std::vector<std::string>{"."} : request.paths) {
        paths_by_config[request.config ? files.absolute_path(*request.config)
                                       : find_config(files, absolute_path_of(request, path), known)]
            .push_back(path);
    }
    std::vector<Request> requests;
    for (auto& [config, paths] : paths_by_config) {
        Request& part = requests.emplace_back(request);
        part.paths = std::move(paths);
        part.config = config.empty() ? std::nullopt : std::optional(config);
    }
    return requests;
}

/// A project with its settings, and no script yet.
Project begin_project(const Request& request) {
    const FileSystem& files = *request.file_system;
    Project project{&files, request.config ? parent_path(*request.config) : files.working_folder()};
    if (request.config) {
        const FileId id = project.files.add({*request.config, Language::Other});
        project.sources.add(files.read_source(*request.config, files.shown_path(*request.config), Language::Other));
        Diagnostics mistakes;
        project.config = parse_config(id, project.sources[id], mistakes);
        require_sound_settings(project.sources, std::move(mistakes));
    }
    project.tests = request.tests;
    if (request.alternation) {
        project.config.alternation = request.alternation;
    }
    return project;
}

/// A Yarn script that no project lists was written for the same Yarn Spinner as the projects nearest to it.
void inherit_editions(FoundScripts& found) {
    std::map<std::string, bool> holds_only_old;
    for (const YarnProject& yarn : found.yarn_projects) {
        for (std::string path = yarn.path; path != parent_path(path); path = parent_path(path)) {
            holds_only_old.try_emplace(parent_path(path), true).first->second &= yarn.settings.is_script;
        }
    }
    for (ProjectFile& file : found.files) {
        if (file.language != Language::Yarn || holds_only_old.empty()) {
            continue;
        }
        std::string folder = parent_path(file.path);
        while (!holds_only_old.contains(folder) && folder != parent_path(folder)) {
            folder = parent_path(folder);
        }
        file.is_old_yarn = holds_only_old.contains(folder) && holds_only_old.at(folder);
    }
}

/// Where a folder holds several projects, `open_project` wants to be told which.
std::vector<ProjectFile> find_files_of_one(Request request, Project& project) {
    const FileSystem& files = *request.file_system;
    FoundScripts found = find_scripts(request, project);
    if (found.story_folders.size() > 1 && !request.config && !request.named_only && !request.scripts_only &&
        std::ranges::count(named_paths(request), found.story_folders.front()) == 0) {
        std::ranges::for_each(found.story_folders, [&](std::string& folder) { folder = files.shown_path(folder); });
        throw Failure(fmt::format("there are several stories here: {}", list_names(found.story_folders)),
                      "give the folder of one .plotstory file as the path");
    }
    if (found.yarn_projects.empty() || request.scripts_only) {
        return std::move(found.files);
    }
    // A story in plotc's own language still builds if the game also holds a Yarn project, such as a package's sample.
    const auto is_own_story = [](const ProjectFile& file) {
        return file.is_named && file.language != Language::Yarn && file.language != Language::Other;
    };
    if (std::ranges::any_of(found.files, is_own_story) && std::ranges::none_of(request.paths, is_yarn_project_name)) {
        for (const YarnProject& yarn : found.yarn_projects) {
            project.remarks.push_back(fmt::format(
                "{} is a project of its own, and is left out; name it to work on it, or `exclude` it in plotc.toml",
                files.shown_path(yarn.path)));
        }
        inherit_editions(found);
        return std::move(found.files);
    }
    const bool are_files = std::ranges::none_of(request.paths, [&](const std::string& path) {
        return files.kind_of(path) == FileKind::Folder || is_yarn_project_name(path);
    });
    const bool share_folder =
        parent_path(found.yarn_projects.front().path) == parent_path(found.yarn_projects.back().path);
    if (!found.files.empty() || (found.yarn_projects.size() > 1 && !(are_files && share_folder))) {
        std::vector<std::string> names;
        std::ranges::transform(found.yarn_projects, std::back_inserter(names),
                               [&](const YarnProject& yarn) { return files.shown_path(yarn.path); });
        throw Failure(fmt::format("there are several projects here: {}{}", list_names(names),
                                  found.files.empty() ? "" : ", and other scripts"),
                      "give one .yarnproject file as the path");
    }
    request.yarn_project = std::make_shared<const YarnProject>(std::move(found.yarn_projects.front()));
    return find_scripts(request, project).files;
}

void add_scripts(Project& project, std::vector<ProjectFile> found) {
    const FileSystem& files = *project.file_system;
    const std::string working_folder = files.working_folder();
    const SmallJob reading(found.size() < 16);
    const std::size_t first_script = project.files.size();
    append(project.files.rows(), std::move(found));
    project.sources.rows().resize(project.files.size());
    parallel_for(project.files.size() - first_script, [&](std::size_t i) {
        const auto id = make_id<FileId>(first_script + i);
        const ProjectFile& file = project.files[id];
        std::string shown = relative_path(file.path, working_folder);
        project.sources[id] = file.is_stdin ? decode_source(std::move(shown), file.language,
                                                            files.read_standard_input(max_file_bytes).bytes)
                                            : files.read_source(file.path, std::move(shown), file.language);
    });
}

void read_yarn_definitions(Project& project) {
    Diagnostics mistakes;
    for (const FileId id : project.files.ids()) {
        if (project.files[id].language == Language::Other && file_extension(project.files[id].path) == ".json") {
            yarn::read_definitions(id, project.sources[id], project.yarn_definitions, mistakes);
        }
    }
    require_sound_settings(project.sources, std::move(mistakes));
}

/// `contents` says what there is instead, if it is a Unity project.
Failure lack_of_scripts(const Request& request, const Project& project, const std::string& contents) {
    const bool is_configured = request.config && !request.named_only;
    const std::string place = request.yarn_project ? request.file_system->shown_path(request.yarn_project->path)
                              : is_configured      ? "the project of " + project.sources[FileId{0}].path
                                                   : request.paths.front();
    const bool is_narrowed = project.config.sources || !project.config.exclude.empty();
    return Failure("no script was found in " + place,
                   !contents.empty() && !is_narrowed ? contents
                   : !project.searched.files.empty()
                       ? "no .asset file there reads as a dialogue; check one by name to see why"
                   : request.config ? "scripts end in .dlg, .plot or .yarn; see `sources` and `exclude` in plotc.toml"
                                    : "scripts end in .dlg, .plot or .yarn; `plotc init` makes a starter project");
}

/// The Unity package compiles the folder of each .plotstory by itself, so a search from above sets those apart. It
/// gives their folders, or none if together with the rest they make the same one project.
std::vector<std::string> set_stories_apart(const Request& request, FoundScripts& found, Project& project) {
    const FileSystem& files = *request.file_system;
    std::vector<std::string> folders = request.config ? std::vector<std::string>() : found.story_folders;
    const auto is_in_story = [&](const auto& file) {
        return std::ranges::any_of(folders, [&](const std::string& folder) { return is_within(file.path, folder); });
    };
    const auto is_loose = [&](const ProjectFile& file) {
        return file.language != Language::Other && !is_in_story(file);
    };
    const bool has_loose = std::ranges::any_of(found.files, is_loose);
    if (folders.empty() || (folders.size() == 1 && !has_loose && !config_path_for(files, folders.front(), {}))) {
        return {};
    }
    std::erase_if(found.files, is_in_story);
    std::erase_if(found.yarn_projects, is_in_story);
    for (const std::string& folder : folders) {
        const std::optional<std::string> config = config_path_for(files, folder, {});
        std::erase(project.remarks, config ? unused_config_remark(files, *config) : "");
    }
    for (const ProjectFile& file : has_loose ? std::vector<ProjectFile>() : std::exchange(found.files, {})) {
        project.remarks.push_back(
            fmt::format("{} is passed over, as it lies in the folder of no story", files.shown_path(file.path)));
    }
    return folders;
}

void add_requests(Request part, bool is_outermost, std::vector<Request>& requests) {
    Project project = begin_project(part);
    FoundScripts found = find_scripts(part, project);
    inherit_editions(found);
    std::vector<std::string> game_roots;
    if (is_outermost && part.checks_game && project.config.reads_game) {
        game_roots = part.games->roots_under(part, project, found);
    }
    std::vector<std::string> game_paths = named_paths(part);
    const std::vector<std::string> stories =
        is_outermost ? set_stories_apart(part, found, project) : std::vector<std::string>();
    for (const std::string& folder : stories) {
        Request story = part;
        story.paths = {part.file_system->shown_path(folder)};
        add_requests(split_by_config(story).front(), false, requests);
    }
    for (YarnProject& yarn : found.yarn_projects) {
        requests.emplace_back(part).yarn_project = std::make_shared<const YarnProject>(std::move(yarn));
    }
    if ((found.yarn_projects.empty() && stories.empty()) || !found.files.empty()) {
        part.search = std::make_shared<const Search>(Search{std::move(project), std::move(found.files)});
        requests.push_back(std::move(part));
    } else {
        append(requests.back().remarks, std::move(project.remarks));
    }
    requests.back().game_roots = std::move(game_roots);
    requests.back().game_paths = std::move(game_paths);
}

} // namespace

std::string Project::path_of(const ListedLocale& listed) const { return join_path(root, listed.path); }

bool Project::checks_locale(std::string_view locale) const {
    const auto needs_it = [&](const std::string& wanted) {
        return std::ranges::count(locale_fallbacks(wanted), locale) > 0;
    };
    return checks_translations && (checked_locales.empty() || std::ranges::any_of(checked_locales, needs_it));
}

std::optional<Language> language_of(std::string_view path) {
    const std::string extension = file_extension(path);
    if (extension == ".dlg" || extension == ".plot") {
        return extension == ".dlg" ? Language::Dialogue : Language::Plot;
    }
    return extension == ".yarn" ? std::optional(Language::Yarn) : std::nullopt;
}

bool is_test_name(std::string_view path) { return file_extension(path) == ".playtest"; }

bool is_source_name(std::string_view path) {
    return language_of(path) || is_test_name(path) || is_yarn_project_name(path) || is_definitions_name(path) ||
           is_asset_name(path) || file_extension(path) == ".txt" || file_name(path) == config_name;
}

std::optional<std::string> config_path_for(const FileSystem& files, const std::string& path,
                                           const std::optional<std::string>& config) {
    return split_by_config({&files, {path}, config}).front().config;
}

std::optional<Config> config_for(const FileSystem& files, const std::string& path,
                                 const std::optional<std::string>& config) {
    const std::optional<std::string> found = config_path_for(files, path, config);
    return found ? std::optional(begin_project({&files, {}, found}).config) : std::nullopt;
}

std::vector<Request> split_by_project(const Request& request) {
    std::vector<Request> requests;
    const auto games = std::make_shared<Games>(*request.file_system);
    for (Request& part : split_by_config(request)) {
        part.games = games;
        add_requests(std::move(part), true, requests);
    }
    return requests;
}

Project open_project(const Request& request) {
    const FileSystem& files = *request.file_system;
    const std::vector<Request> requests = split_by_config(request);
    if (requests.size() > 1) {
        throw Failure(
            fmt::format("{} and {} are not in the same project", requests[0].paths.front(), requests[1].paths.front()),
            "give one project at a time, or name its plotc.toml with `--config`");
    }
    const Request& settled = requests.front();
    Project project = settled.search ? settled.search->project : begin_project(settled);
    append(project.remarks, std::vector(settled.remarks));
    std::vector<ProjectFile> found = settled.search ? settled.search->files : find_files_of_one(settled, project);
    drop_other_assets(project, found);
    add_scripts(project, std::move(found));
    read_yarn_definitions(project);
    convert_assets(project);
    const std::shared_ptr<Games> games = settled.games ? settled.games : std::make_shared<Games>(files);
    if (settled.reads_game && project.config.reads_game) {
        games->add_to(project, settled);
    }
    project.host.is_checked = settled.checks_game;
    const auto is_script = [](const ProjectFile& file) { return file.language != Language::Other; };
    if (std::ranges::none_of(project.files.rows(), is_script) &&
        project.cameras.found + project.driven_objects.found == 0 && !request.scripts_only &&
        !(request.named_only && !project.remarks.empty())) {
        throw lack_of_scripts(settled, project, games->describe(settled));
    }
    if (!request.named_only && !request.scripts_only && !request.skips_translations) {
        project.checks_translations = request.checks_translations;
        project.checked_locales = request.checked_locales;
        open_locales(project);
    }
    return project;
}

} // namespace plotc

#include "project/script_finder.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "project/assets.hpp"
#include "project/test_finder.hpp"
#include "unity_assets/unity_folders.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

class ScriptFinder {
  public:
    ScriptFinder(const Request& request, Project& project)
        : file_system_(*request.file_system), request_(request), project_(project), folders_(file_system_),
          excluded_(make_globs(project, project.config.exclude)), plots_(make_globs(project, project.config.plots)),
          tests_(request, project, [this](const std::string& path) { return is_named(path); }) {}

    FoundScripts find() {
        if (request_.yarn_project && !request_.named_only) {
            add_yarn_project(*request_.yarn_project);
            return {finish(true)};
        }
        if (request_.config) {
            find_configured();
        }
        for (const std::string& path : request_.paths) {
            add_named(path);
        }
        find_story_of_tests();
        if (request_.named_only) {
            drop_yarn();
        }
        std::vector<YarnProject> yarn_projects = set_yarn_projects_apart();
        if (files_.empty() && yarn_projects.empty() && !loose_assets_.empty() && !request_.named_only) {
            std::ranges::for_each(loose_assets_,
                                  [&](const std::string& path) { add_asset(path).is_last_resort = true; });
        }
        std::vector<ProjectFile> files = finish(yarn_projects.empty());
        if (request_.config && !files.empty() && !request_.scripts_only && project_.remarks.empty() &&
            yarn_projects.empty() && std::ranges::none_of(files, &ProjectFile::is_named)) {
            project_.remarks.push_back(
                fmt::format("{} holds none of the project's scripts; see `sources` and `exclude` in plotc.toml",
                            request_.paths.front()));
        }
        // A story's folder with no script in it would be a project with nothing to check.
        std::vector<std::string> story_folders;
        std::ranges::copy_if(story_folders_, std::back_inserter(story_folders), [&](const std::string& folder) {
            const auto is_inside = [&](const auto& file) { return is_within(file.path, folder); };
            return std::ranges::any_of(files, is_inside) || std::ranges::any_of(yarn_projects, is_inside);
        });
        return {std::move(files), std::move(yarn_projects), std::move(story_folders)};
    }

  private:
    static bool any_matches(const std::vector<Glob>& globs, const std::string& path) {
        return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(path); });
    }

    /// A folder that is passed over is still entered if one of `patterns` names it.
    std::function<bool(const std::string&)> enters(std::span<const std::string> patterns = {}) {
        return [this, patterns](const std::string& folder) {
            return std::ranges::none_of(excluded_, [&](const Glob& glob) { return glob.covers(folder); }) &&
                   (!folders_.is_passed_over(folder) || names_folder(patterns, folder));
        };
    }

    /// Whether the search from the project's root would not come to `folder`.
    bool is_in_passed_over(std::string folder) {
        for (; folder != project_.root && is_within(folder, project_.root); folder = parent_path(folder)) {
            if (folders_.is_passed_over(folder)) {
                return true;
            }
        }
        return false;
    }

    /// Unity's own list of the game's commands is no declaration of the project's, unless it is asked for by name.
    bool is_unitys_list(const std::string& path) {
        const std::string folder = parent_path(path);
        return yarn::is_generated_list(path) &&
               folder == child_path(folders_.root_of(folder), yarn::generated_lists_folder);
    }

    ProjectFile& add_asset(const std::string& path) {
        ProjectFile& file = files_[path];
        file.is_generated = true;
        return file;
    }

    void add_test(const std::string& path) {
        if (!any_matches(excluded_, path)) {
            tests_.add(path);
        }
    }

    /// With no plotc.toml, tests that are named without their story belong to the nearest one around them.
    void find_story_of_tests() {
        const auto lacks_story = [&] { return files_.empty() && yarn_projects_.empty() && loose_assets_.empty(); };
        for (const std::string& folder : lacks_story() ? tests_.folders_around() : std::vector<std::string>()) {
            if (lacks_story()) {
                Listing found;
                file_system_.list_files(folder, enters(), found);
                append(found.files, yarn_projects_above(file_system_, folder));
                std::erase_if(found.files, is_test_name);
                add_found(std::move(found), std::nullopt);
            }
        }
    }

    /// Assets are read only on request: a team that has imported them may well keep them.
    void add_found(Listing found, std::optional<Language> forced, bool takes_assets = false) {
        for (std::string& path : found.files) {
            if (is_test_name(path)) {
                add_test(path);
            } else if (const std::optional<Language> language = forced ? forced : language_of(path);
                       language && !any_matches(excluded_, path) && !path.ends_with(".meta")) {
                files_.insert_or_assign(std::move(path), ProjectFile{"", *language, false});
            } else if (!forced && is_yarn_project_name(path) && !any_matches(excluded_, path)) {
                yarn_projects_.insert(std::move(path));
            } else if (!forced && is_definitions_name(path) && !any_matches(excluded_, path)) {
                if (takes_assets || !is_unitys_list(path)) {
                    files_.insert_or_assign(std::move(path), ProjectFile{"", Language::Other, false});
                }
            } else if (is_asset_name(path) && !request_.scripts_only && !any_matches(excluded_, path)) {
                if (takes_assets) {
                    add_asset(path);
                } else {
                    loose_assets_.push_back(std::move(path));
                }
            } else if (!forced && file_name(path) == config_name && path != request_.config) {
                project_.remarks.push_back(unused_config_remark(file_system_, path));
            } else if (path.ends_with(story_extension)) {
                story_folders_.insert(parent_path(path));
            }
        }
        append(project_.searched.folders, std::move(found.folders));
        project_.searched.has_links |= found.has_links;
    }

    void find_configured() {
        Listing found;
        if (!project_.config.sources) {
            file_system_.list_files(project_.root, enters(), found);
        }
        for (const Glob& glob : make_globs(project_, project_.config.sources.value_or(std::vector<std::string>()))) {
            glob.find(file_system_, enters(*project_.config.sources), found);
        }
        add_found(std::move(found), std::nullopt, project_.config.sources.has_value());
        Listing plots;
        for (const Glob& glob : plots_) {
            glob.find(file_system_, enters(project_.config.plots), plots);
        }
        add_found(std::move(plots), Language::Plot);
    }

    bool is_translation(const std::string& path) const {
        return !request_.named_only && std::ranges::any_of(project_.config.locales, [&](const ListedLocale& locale) {
            return project_.path_of(locale) == path;
        });
    }

    void add_named(const std::string& given) {
        const std::string path = absolute_path_of(request_, given);
        const FileKind kind = given == "-" ? FileKind::File : file_system_.kind_of(path);
        named_.insert(path);
        if (kind == FileKind::Missing) {
            if (request_.scripts_only) {
                return;
            }
            throw Failure(fmt::format("cannot read {}: there is no such file or folder", given));
        }
        if (kind == FileKind::Folder) {
            if (!request_.config || request_.scripts_only || (!project_.config.sources && is_in_passed_over(path)) ||
                !(is_within(path, project_.root) || is_within(project_.root, path))) {
                Listing found;
                file_system_.list_files(path, enters(), found);
                add_found(std::move(found), std::nullopt);
            } else if (request_.tests == TestUse::Run && project_.config.sources) {
                Listing found;
                file_system_.list_files(path, enters(), found);
                std::erase_if(found.files, [&](const std::string& file) { return any_matches(excluded_, file); });
                tests_.add_beyond_sources(path, found.files);
            }
        } else if (path == request_.config || is_translation(path)) {
            named_.insert(project_.root);
        } else if (any_matches(excluded_, path)) {
            project_.remarks.push_back(fmt::format("{} is passed over, as `exclude` in plotc.toml covers it", given));
        } else if (is_test_name(path)) {
            tests_.add_named(path);
        } else if (is_yarn_project_name(path) && given != "-") {
            yarn_projects_.insert(path);
        } else if (is_definitions_name(path) && given != "-") {
            files_.insert_or_assign(path, ProjectFile{"", Language::Other});
        } else {
            add_named_file(given, path);
        }
    }

    void add_named_file(const std::string& given, const std::string& path) {
        std::optional<Language> language = request_.named_as;
        if (!language) {
            language = any_matches(plots_, path) ? Language::Plot : language_of(path);
        }
        if (!language && is_asset_name(path)) {
            const bool is_covered = files_.contains(path) && !files_.at(path).is_required;
            ProjectFile& file = add_asset(path);
            file.is_stdin = given == "-";
            file.is_itself_named = true;
            file.is_required = !is_covered;
            return;
        }
        if (const std::string extension = file_extension(path);
            !language && (extension == ".unity" || extension == ".prefab" || extension == ".cs")) {
            throw Failure(fmt::format("{} is not a .dlg, .plot or .yarn file", given),
                          "`plotc check` reads scenes, prefabs and C# when it is given their folder");
        }
        if (!language) {
            throw Failure(
                fmt::format("{} is not a .dlg, .plot or .yarn file", given == "-" ? request_.stdin_name : given),
                file_extension(path) == ".controller"
                    ? "`plotc states` lists a controller's states; a script names "
                      "it: `animator Hero = \"Hero.controller\"`"
                    : "to read it as one, add `--as dlg`, `--as plot` or `--as yarn`");
        }
        files_.insert_or_assign(path, ProjectFile{"", *language, true, given == "-"});
    }

    void add_yarn_project(YarnProject yarn) {
        for (const std::string& path : yarn.files) {
            if (!any_matches(excluded_, path)) {
                files_[path] = {"", language_of(path).value_or(Language::Other)};
            }
        }
        std::ranges::for_each(yarn.tests, [&](const std::string& path) { add_test(path); });
        files_[yarn.path] = {"", yarn.settings.is_script ? Language::Yarn : Language::Other};
        for (const std::string& given : request_.paths) {
            const std::string& path = *named_.insert(absolute_path_of(request_, given)).first;
            if (given == "-" && files_.contains(path)) {
                files_[path].is_stdin = true;
            }
        }
        if (is_named(yarn.path) || (request_.config && is_named(*request_.config))) {
            is_all_named_ = true;
        }
        if (project_.config.source_locale.empty() && is_locale_name(yarn.settings.base_language)) {
            project_.config.source_locale = normal_locale(yarn.settings.base_language);
        }
        project_.host.project_version = yarn.settings.file_version;
        project_.searched = std::move(yarn.searched);
        append(project_.remarks, std::move(yarn.remarks));
    }

    /// A script may belong to a Yarn project that lies above all that was searched.
    void look_above_for_yarn_projects() {
        std::set<std::string> folders;
        for (const std::string& given : request_.paths) {
            const std::string path = absolute_path_of(request_, given);
            const bool is_folder = file_system_.kind_of(path) == FileKind::Folder;
            const auto may_belong = [&](const auto& found) {
                return is_within(found.first, path) &&
                       (found.second.language == Language::Yarn || found.second.language == Language::Other ||
                        (!is_folder && !request_.config));
            };
            if (is_folder ? std::ranges::any_of(files_, may_belong)
                          : files_.contains(path) && may_belong(*files_.find(path))) {
                folders.insert(is_folder ? path : parent_path(path));
            }
        }
        for (const std::string& folder : folders) {
            std::ranges::move(yarn_projects_above(file_system_, folder),
                              std::inserter(yarn_projects_, yarn_projects_.end()));
        }
    }

    std::vector<YarnProject> set_yarn_projects_apart() {
        if (!request_.named_only) {
            look_above_for_yarn_projects();
        }
        std::vector<YarnProject> reached;
        std::vector<YarnProject> empty;
        std::set<std::string> claimed;
        std::vector<YarnProject> all;
        for (const std::string& path : yarn_projects_) {
            all.push_back(find_yarn_files(file_system_, path));
        }
        tests_.share_out(all, files_);
        for (const YarnProject& yarn : all) {
            const std::string& path = yarn.path;
            if (is_named(path) || tests_.has_named(yarn.tests) ||
                std::ranges::any_of(yarn.files, [&](const std::string& file) { return is_named(file); })) {
                const bool has_script =
                    yarn.settings.is_script || std::ranges::any_of(yarn.files, [](const std::string& file) {
                        return language_of(file).has_value();
                    });
                (has_script || named_.contains(path) ? reached : empty).push_back(yarn);
            }
            claimed.insert(yarn.files.begin(), yarn.files.end());
            // One that is named outright is still checked, by itself.
            std::ranges::copy_if(yarn.left_out, std::inserter(claimed, claimed.end()),
                                 [&](const std::string& file) { return is_named(path) || !is_named(file); });
        }
        std::erase_if(files_, [&](const auto& found) { return claimed.contains(found.first); });
        const auto is_wanted = [&](const auto& found) {
            return found.second.language != Language::Other && is_named(found.first);
        };
        if (std::ranges::none_of(files_, is_wanted) && !tests_.has_named()) {
            reached = reached.empty() ? std::exchange(empty, {}) : reached;
            if (!reached.empty()) {
                files_.clear();
            }
        }
        for (const YarnProject& yarn : empty) {
            project_.remarks.push_back(
                fmt::format("{} is passed over, as it has no scripts", file_system_.shown_path(yarn.path)));
        }
        return reached;
    }

    /// For the verbs that rewrite each file alone.
    void drop_yarn() {
        const auto is_yarn = [](const auto& found) {
            return found.second.language == Language::Yarn || found.second.language == Language::Other;
        };
        if (std::erase_if(files_, is_yarn) + yarn_projects_.size() > 0 && files_.empty()) {
            project_.remarks.emplace_back("Yarn scripts are left as they are; this works on .dlg and .plot files");
        }
        yarn_projects_.clear();
    }

    bool is_named(std::string_view path) const {
        const std::string_view root = path_root(path);
        for (; path.size() > root.size(); path = path.substr(0, path.rfind('/'))) {
            if (named_.contains(path)) {
                return true;
            }
        }
        return is_all_named_ || named_.contains(root);
    }

    /// Sorts by the normal form of the names, so that a Mac's checkout gives the same order, and drops second names.
    std::vector<ProjectFile> finish(bool is_only_project) {
        if (is_only_project || !files_.empty()) {
            tests_.add_to(files_);
        }
        std::vector<std::pair<std::string, ProjectFile>> keyed;
        keyed.reserve(files_.size());
        std::map<std::string, std::size_t> by_real_path;
        for (auto& [path, file] : files_) {
            file.path = path;
            file.is_named = is_named(path);
            if (project_.searched.has_links || request_.paths.size() > 1) {
                const std::string real = file_system_.real_path(path);
                if (const auto [first, is_new] = by_real_path.emplace(real, keyed.size()); !is_new) {
                    auto& kept = keyed[first->second];
                    file.is_named = kept.second.is_named = file.is_named || kept.second.is_named;
                    kept = real == path ? std::pair(to_nfc(path), file) : kept;
                    continue;
                }
            }
            keyed.emplace_back(to_nfc(path), std::move(file));
        }
        if (const auto key = &std::pair<std::string, ProjectFile>::first; !std::ranges::is_sorted(keyed, {}, key)) {
            std::ranges::stable_sort(keyed, {}, key);
        }
        std::vector<ProjectFile> sorted;
        sorted.reserve(keyed.size());
        for (auto& [key, file] : keyed) {
            if (file.is_named || !request_.named_only) {
                sorted.push_back(std::move(file));
            }
        }
        remark_on_twins(sorted);
        return sorted;
    }

    /// Git can hold both, but a checkout on Windows or a Mac has room for only one.
    void remark_on_twins(const std::vector<ProjectFile>& files) {
        std::unordered_map<std::string, const ProjectFile*> by_caseless_path(files.size());
        for (const ProjectFile& file : files) {
            if (const auto [first, is_new] = by_caseless_path.emplace(caseless_path(file.path), &file);
                !is_new && (file.is_named || first->second->is_named)) {
                project_.remarks.push_back(
                    fmt::format("{} and {} would be one file on Windows or a Mac; rename one of them",
                                file_system_.shown_path(first->second->path), file_system_.shown_path(file.path)));
            }
        }
    }

    const FileSystem& file_system_;
    const Request& request_;
    Project& project_;
    unity::UnityFolders folders_;
    std::vector<Glob> excluded_;
    std::vector<Glob> plots_;
    TestFinder tests_;
    std::map<std::string, ProjectFile> files_;
    std::vector<std::string> loose_assets_;
    std::set<std::string> story_folders_;
    std::set<std::string> yarn_projects_;
    std::set<std::string, std::less<>> named_;
    bool is_all_named_ = false;
};

} // namespace

std::vector<Glob> make_globs(const Project& project, const std::vector<std::string>& patterns) {
    std::vector<Glob> globs;
    globs.reserve(patterns.size());
    for (const std::string& pattern : patterns) {
        globs.emplace_back(project.root, pattern).follow_stored_names(*project.file_system);
    }
    return globs;
}

std::string absolute_path_of(const Request& request, const std::string& path) {
    return request.file_system->absolute_path(path == "-" ? request.stdin_name : path);
}

std::string unused_config_remark(const FileSystem& files, const std::string& config) {
    return fmt::format("{} is not used, as it lies below the folder that is checked; name its folder to use it",
                       files.shown_path(config));
}

FoundScripts find_scripts(const Request& request, Project& project) { return ScriptFinder(request, project).find(); }

} // namespace plotc

#include "project/script_finder.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "project/assets.hpp"
#include "system/glob.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::vector<Glob> make_globs(const std::string& folder, const std::vector<std::string>& patterns) {
    std::vector<Glob> globs;
    globs.reserve(patterns.size());
    for (const std::string& pattern : patterns) {
        globs.emplace_back(folder, pattern);
    }
    return globs;
}

class ScriptFinder {
  public:
    ScriptFinder(const Request& request, Project& project)
        : file_system_(*request.file_system), request_(request), project_(project),
          excluded_(make_globs(project.root, project.config.exclude)),
          plots_(make_globs(project.root, project.config.plots)) {}

    FoundScripts find() {
        if (request_.yarn_project && !request_.named_only) {
            add_yarn_project(*request_.yarn_project);
            return {finish()};
        }
        if (request_.config) {
            find_configured();
        }
        for (const std::string& path : request_.paths) {
            add_named(path);
        }
        if (request_.named_only) {
            drop_yarn();
        }
        std::vector<YarnProject> yarn_projects = set_yarn_projects_apart();
        if (files_.empty() && yarn_projects.empty() && !loose_assets_.empty() && !request_.named_only) {
            project_.remarks.emplace_back("there is no script here, so dialogue assets are looked for; once there is "
                                          "one, they are read only if `sources` in plotc.toml covers them");
            std::ranges::for_each(loose_assets_, [&](const std::string& path) { add_asset(path); });
        }
        std::vector<ProjectFile> files = finish();
        if (request_.config && !files.empty() && !request_.scripts_only && project_.remarks.empty() &&
            yarn_projects.empty() && std::ranges::none_of(files, &ProjectFile::is_named)) {
            project_.remarks.push_back(
                fmt::format("{} holds none of the project's scripts; see `sources` and `exclude` in plotc.toml",
                            request_.paths.front()));
        }
        return {std::move(files), std::move(yarn_projects)};
    }

  private:
    static bool any_matches(const std::vector<Glob>& globs, const std::string& path) {
        return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(path); });
    }

    std::function<bool(const std::string&)> enters() const {
        return [this](const std::string& folder) {
            return std::ranges::none_of(excluded_, [&](const Glob& glob) { return glob.covers(folder); });
        };
    }

    ProjectFile& add_asset(const std::string& path) {
        ProjectFile& file = files_[path];
        file.is_generated = true;
        return file;
    }

    /// Assets are read only on request: a team that has imported them may well keep them.
    void add_found(Listing found, std::optional<Language> forced, bool takes_assets = false) {
        for (std::string& path : found.files) {
            if (const std::optional<Language> language = forced ? forced : language_of(path);
                language && !any_matches(excluded_, path) && !path.ends_with(".meta")) {
                files_.insert_or_assign(std::move(path), ProjectFile{"", *language, false});
            } else if (!forced && is_yarn_project_name(path) && !any_matches(excluded_, path)) {
                yarn_projects_.insert(std::move(path));
            } else if (!forced && is_definitions_name(path) && !any_matches(excluded_, path)) {
                files_.insert_or_assign(std::move(path), ProjectFile{"", Language::Other, false});
            } else if (is_asset_name(path) && !request_.scripts_only && !any_matches(excluded_, path)) {
                if (takes_assets) {
                    add_asset(path);
                } else {
                    loose_assets_.push_back(std::move(path));
                }
            } else if (!forced && file_name(path) == config_name && path != request_.config) {
                project_.remarks.push_back(fmt::format(
                    "{} is not used, as it lies below the folder that is checked; name its folder to use it",
                    file_system_.shown_path(path)));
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
        for (const Glob& glob :
             make_globs(project_.root, project_.config.sources.value_or(std::vector<std::string>()))) {
            glob.find(file_system_, enters(), found);
        }
        add_found(std::move(found), std::nullopt, project_.config.sources.has_value());
        Listing plots;
        for (const Glob& glob : plots_) {
            glob.find(file_system_, enters(), plots);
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
            if (!request_.config || request_.scripts_only ||
                !(is_within(path, project_.root) || is_within(project_.root, path))) {
                Listing found;
                file_system_.list_files(path, enters(), found);
                add_found(std::move(found), std::nullopt);
            }
        } else if (path == request_.config || is_translation(path)) {
            named_.insert(project_.root);
        } else if (any_matches(excluded_, path)) {
            project_.remarks.push_back(fmt::format("{} is passed over, as `exclude` in plotc.toml covers it", given));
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
        files_[yarn.path] = {"", yarn.settings.is_script ? Language::Yarn : Language::Other};
        for (const std::string& given : request_.paths) {
            const std::string& path = *named_.insert(absolute_path_of(request_, given)).first;
            if (given == "-" && files_.contains(path)) {
                files_[path].is_stdin = true;
            }
        }
        if (is_named(yarn.path) || (request_.config && is_named(*request_.config))) {
            named_.insert("/");
        }
        if (project_.config.source_locale.empty() && is_locale_name(yarn.settings.base_language)) {
            project_.config.source_locale = normal_locale(yarn.settings.base_language);
        }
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
        for (const std::string& path : yarn_projects_) {
            const YarnProject yarn = find_yarn_files(file_system_, path);
            if (is_named(path) ||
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
        if (std::ranges::none_of(files_, is_wanted)) {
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
        for (; !path.empty(); path = path.substr(0, path.rfind('/') == std::string_view::npos ? 0 : path.rfind('/'))) {
            if (named_.contains(path)) {
                return true;
            }
        }
        return named_.contains("/");
    }

    /// Sorts by the normal form of the names, so that a Mac's checkout gives the same order, and drops second names.
    std::vector<ProjectFile> finish() {
        std::vector<std::pair<std::string, ProjectFile>> keyed;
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
        std::ranges::stable_sort(keyed, {}, &std::pair<std::string, ProjectFile>::first);
        std::vector<ProjectFile> sorted;
        for (auto& [key, file] : keyed) {
            if (file.is_named || !request_.named_only) {
                sorted.push_back(std::move(file));
            }
        }
        return sorted;
    }

    const FileSystem& file_system_;
    const Request& request_;
    Project& project_;
    std::vector<Glob> excluded_;
    std::vector<Glob> plots_;
    std::map<std::string, ProjectFile> files_;
    std::vector<std::string> loose_assets_;
    std::set<std::string> yarn_projects_;
    std::set<std::string, std::less<>> named_;
};

} // namespace

std::string absolute_path_of(const Request& request, const std::string& path) {
    return request.file_system->absolute_path(path == "-" ? request.stdin_name : path);
}

FoundScripts find_scripts(const Request& request, Project& project) { return ScriptFinder(request, project).find(); }

} // namespace plotc

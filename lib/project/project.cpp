#include "project/project.hpp"

#include "base/glob.hpp"
#include "base/parallel.hpp"
#include "base/unicode.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

std::optional<Language> language_of(std::string_view path) {
    const std::string extension = file_extension(path);
    if (extension == ".dlg" || extension == ".plot") {
        return extension == ".dlg" ? Language::Dialogue : Language::Plot;
    }
    return std::nullopt;
}

std::string place_of(const Request& request, const std::string& path) {
    return absolute_path(path == "-" ? request.stdin_name : path);
}

/// The nearest plotc.toml at or above `path`, or nothing.
std::string find_config(const std::string& path, std::map<std::string, std::string>& known) {
    const std::string start = kind_of(path) == FileKind::Folder ? path : parent_path(path);
    const auto [answer, is_new] = known.try_emplace(start);
    for (std::string folder = start; is_new; folder = parent_path(folder)) {
        if (std::string candidate = join_path(folder, config_name); kind_of(candidate) != FileKind::Missing) {
            return answer->second = std::move(candidate);
        }
        if (folder == parent_path(folder)) {
            break;
        }
    }
    return answer->second;
}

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
        : request_(request), project_(project), excluded_(make_globs(project.root, project.config.exclude)),
          plots_(make_globs(project.root, project.config.plots)) {}

    std::vector<ProjectFile> find() {
        if (request_.config) {
            find_configured();
        }
        for (const std::string& path : request_.paths) {
            add_named(path);
        }
        if (files_.empty() && !loose_assets_.empty() && !request_.named_only) {
            project_.remarks.emplace_back("there is no script here, so dialogue assets are looked for; once there is "
                                          "one, they are read only if `sources` in plotc.toml covers them");
            std::ranges::for_each(loose_assets_, [&](const std::string& path) { add_asset(path); });
        }
        std::vector<ProjectFile> files = finish();
        if (request_.config && !files.empty() && !request_.scripts_only && project_.remarks.empty() &&
            std::ranges::none_of(files, &ProjectFile::is_named)) {
            project_.remarks.push_back(
                fmt::format("{} holds none of the project's scripts; see `sources` and `exclude` in plotc.toml",
                            request_.paths.front()));
        }
        return files;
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
            } else if (is_asset_name(path) && !request_.scripts_only && !any_matches(excluded_, path)) {
                if (takes_assets) {
                    add_asset(path);
                } else {
                    loose_assets_.push_back(std::move(path));
                }
            } else if (!forced && file_name(path) == config_name && path != request_.config) {
                project_.remarks.push_back(fmt::format(
                    "{} is not used, as it lies below the folder that is checked; name its folder to use it",
                    shown_path(path)));
            }
        }
        append(project_.searched.folders, std::move(found.folders));
        project_.searched.has_links |= found.has_links;
    }

    void find_configured() {
        Listing found;
        if (!project_.config.sources) {
            list_files(project_.root, enters(), found);
        }
        for (const Glob& glob :
             make_globs(project_.root, project_.config.sources.value_or(std::vector<std::string>()))) {
            glob.find(enters(), found);
        }
        add_found(std::move(found), std::nullopt, project_.config.sources.has_value());
        Listing plots;
        for (const Glob& glob : plots_) {
            glob.find(enters(), plots);
        }
        add_found(std::move(plots), Language::Plot);
    }

    void add_named(const std::string& given) {
        const std::string path = place_of(request_, given);
        const FileKind kind = given == "-" ? FileKind::File : kind_of(path);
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
                list_files(path, enters(), found);
                add_found(std::move(found), std::nullopt);
            }
        } else if (path == request_.config) {
            named_.insert(project_.root);
        } else if (any_matches(excluded_, path)) {
            project_.remarks.push_back(fmt::format("{} is passed over, as `exclude` in plotc.toml covers it", given));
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
            file.is_outright = true;
            file.is_required = !is_covered;
            return;
        }
        if (!language) {
            throw Failure(
                fmt::format("{} is neither a .dlg nor a .plot file", given == "-" ? request_.stdin_name : given),
                file_extension(path) == ".controller" ? "`plotc states` lists a controller's states; a script names "
                                                        "it: `animator Hero = \"Hero.controller\"`"
                                                      : "to read it as one, add `--as dlg` or `--as plot`");
        }
        files_.insert_or_assign(path, ProjectFile{"", *language, true, given == "-"});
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
                const std::string real = real_path(path);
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

    const Request& request_;
    Project& project_;
    std::vector<Glob> excluded_;
    std::vector<Glob> plots_;
    std::map<std::string, ProjectFile> files_;
    std::vector<std::string> loose_assets_;
    std::set<std::string, std::less<>> named_;
};

SourceFile to_source(std::optional<std::string> bytes, std::string shown, Language language) {
    return bytes ? decode_source(std::move(shown), language, std::move(*bytes))
                 : oversized_source(std::move(shown), language);
}

} // namespace

bool is_source_name(std::string_view path) {
    return language_of(path) || is_asset_name(path) || file_extension(path) == ".txt" || file_name(path) == config_name;
}

SourceFile read_source(const std::string& path, std::string shown, Language language) {
    return to_source(read_file(path, max_file_bytes), std::move(shown), language);
}

std::optional<Config> config_for(const std::string& path, const std::optional<std::string>& config) {
    const std::optional<std::string> found = split_by_project({{path}, config}).front().config;
    if (!found) {
        return std::nullopt;
    }
    return parse_config(FileId{0}, read_source(*found, shown_path(*found), Language::Other));
}

std::vector<Request> split_by_project(const Request& request) {
    std::map<std::string, std::vector<std::string>> paths_by_config;
    std::map<std::string, std::string> known;
    for (const std::string& path : request.paths.empty() ? std::vector<std::string>{"."} : request.paths) {
        paths_by_config[request.config ? absolute_path(*request.config) : find_config(place_of(request, path), known)]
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

Project open_project(const Request& request) {
    const std::vector<Request> requests = split_by_project(request);
    if (requests.size() > 1) {
        throw Failure(
            fmt::format("{} and {} are not in the same project", requests[0].paths.front(), requests[1].paths.front()),
            "give one project at a time, or name its plotc.toml with `--config`");
    }
    const Request& settled = requests.front();
    const std::string working_folder = absolute_path(".");
    Project project{settled.config ? parent_path(*settled.config) : working_folder};
    if (settled.config) {
        const FileId id = project.files.add({*settled.config, Language::Other});
        project.sources.add(
            read_source(*settled.config, relative_path(*settled.config, working_folder), Language::Other));
        project.config = parse_config(id, project.sources[id]);
    }
    project.config.alternation = request.alternation.value_or(project.config.alternation);
    const std::size_t first_script = project.files.size();
    append(project.files.rows(), ScriptFinder(settled, project).find());
    project.sources.rows().resize(project.files.size());
    parallel_for(project.files.size() - first_script, [&](std::size_t i) {
        const auto id = make_id<FileId>(first_script + i);
        const ProjectFile& file = project.files[id];
        std::string shown = relative_path(file.path, working_folder);
        project.sources[id] = file.is_stdin
                                  ? to_source(read_standard_input(max_file_bytes), std::move(shown), file.language)
                                  : read_source(file.path, std::move(shown), file.language);
    });
    convert_assets(project);
    if (project.files.size() == first_script && !request.scripts_only &&
        !(request.named_only && !project.remarks.empty())) {
        throw Failure(fmt::format("no script was found in {}", settled.config && !request.named_only
                                                                   ? "the project of " + project.sources[FileId{0}].path
                                                                   : settled.paths.front()),
                      !project.searched.files.empty()
                          ? "no .asset file there reads as a dialogue; check one by name to see why"
                      : settled.config ? "scripts end in .dlg or .plot; see `sources` and `exclude` in plotc.toml"
                                       : "scripts end in .dlg or .plot; `plotc init` makes a starter project");
    }
    return project;
}

} // namespace plotc

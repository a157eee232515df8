#include "lsp/workspace.hpp"

#include "base/unicode.hpp"
#include "project/games.hpp"
#include "project/yarn_project.hpp"
#include "system/checkpoint.hpp"

namespace plotc::lsp {
namespace {

bool is_script_or_test(std::string_view path) { return language_of(path) || is_test_name(path); }

/// All but the bodies of a Yarn script's nodes.
std::string headers_in(std::string_view script) {
    std::string headers;
    bool is_in_body = false;
    for (const std::string_view line : split_lines(script)) {
        is_in_body = is_in_body && !trim(line).starts_with("===");
        headers += is_in_body ? "" : line;
        is_in_body = is_in_body || trim(line).starts_with("---");
    }
    return headers;
}

/// A folder with no story in it is nothing for an editor to complain of.
bool is_lack_of_scripts(std::string_view message) { return message.starts_with("no script was found"); }

/// A game has findings of its own, even if all of its scripts lie in projects further down.
Project open_story_or_game(Request request) {
    try {
        return open_project(request);
    } catch (const Failure& failure) {
        if (request.game_roots.empty() || !is_lack_of_scripts(failure.what())) {
            throw;
        }
    }
    request.scripts_only = true;
    return open_project(request);
}

/// For a `catch` of any std::exception.
std::optional<Obstacle> obstacle_of_exception(std::shared_ptr<const FileSystem> files, const std::string& folder) {
    Obstacle obstacle{std::move(files), folder, error_of_exception().what()};
    try {
        throw;
    } catch (const FailureWithFindings& failure) {
        obstacle.causes = std::make_shared<const FailureWithFindings>(failure);
        return obstacle;
    } catch (const std::exception&) {
        return is_lack_of_scripts(obstacle.message) ? std::nullopt : std::optional(obstacle);
    }
}

std::string working_folder_for(const Editor& editor, const std::string& folder) {
    const auto holds_it = [&](const auto& open) { return is_within(folder, open.first); };
    const auto found = std::find_if(editor.folders.rbegin(), editor.folders.rend(), holds_it);
    return found == editor.folders.rend() ? folder : found->first;
}

/// The folders below `folder` that are checked by themselves, and the files there that `projects` take in.
std::set<std::string> taken_below(const std::string& folder, std::set<std::string> paths,
                                  std::span<const ProjectState> projects) {
    for (const ProjectState& project : projects) {
        for (const ProjectFile& file : project.checked->compilation.project.files) {
            if (is_source_name(file.path)) {
                paths.insert(file.path);
            }
        }
    }
    std::erase_if(paths, [&](const std::string& path) { return path == folder || !is_within(path, folder); });
    return paths;
}

} // namespace

void Workspace::search_again() {
    roots_.reset();
    for (auto& [path, run] : runs_) {
        run.is_split = false;
    }
}

/// The titles that a game's C# and scenes start are held to those of its scripts when the game is taken up.
void Workspace::check_starts_again() {
    for (auto& [path, run] : runs_) {
        const auto games = std::make_shared<Games>(*run.view);
        for (auto& [name, unit] : run.units) {
            if (!unit.request.game_roots.empty()) {
                unit.request.games = games;
                unit.is_stale = true;
            }
        }
    }
}

void Workspace::lay_buffers(const Editor& editor, const std::set<std::string>& changed) {
    const CachedDisk& disk = files_.disk();
    for (const std::string& path : changed) {
        const Document* open = editor.document_at(path);
        const bool is_on_disk = disk.kind_of(open != nullptr ? open->path : path) == FileKind::File;
        const bool is_laid = open != nullptr && is_read_unsaved(open->path);
        if ((is_laid ? laid_.insert(path).second : laid_.erase(path) > 0) && !is_on_disk && is_story_file(path)) {
            search_again();
        }
        // An editor shows a file in any encoding, and its text would hide that the game's build cannot read it.
        undecodable_.erase(path);
        try {
            if (is_laid && is_on_disk && !open->is_edited && is_story_file(open->path) &&
                disk.read_source(open->path, "", Language::Other).unreadable) {
                undecodable_.insert(path);
            }
        } catch (const Failure&) {
            continue; // The buffer is all there is to go by.
        }
    }
    auto buffers = std::make_shared<Overlay>(disk);
    for (const auto& [uri, document] : editor.documents) {
        if (laid_.contains(document.real_path) && !undecodable_.contains(document.real_path) &&
            editor.document_at(document.real_path) == &document) {
            buffers->put(document.path, document.text->whole());
        }
    }
    files_.set_buffers(std::move(buffers));
}

void Workspace::note_rewritten(const Editor& editor, const std::string& real_path) {
    const Document* open = undecodable_.contains(real_path) ? nullptr : editor.document_at(real_path);
    const bool shapes_projects = is_story_file(real_path) && !is_story_text(real_path);
    bool has_other_titles = false;
    bool is_known = false;
    bool is_changed = false;
    for (auto& [path, run] : runs_) {
        for (auto& [name, unit] : run.units) {
            unit.is_stale |= unit.obstacle.has_value();
            if (!unit.state.checked || !unit.state.checked->by_real_path.contains(real_path)) {
                continue;
            }
            const Project& project = unit.state.checked->compilation.project;
            const FileId file = unit.state.checked->by_real_path.at(real_path);
            const SourceFile& compiled = project.sources[file];
            SourceFile saved;
            try {
                saved = open != nullptr ? saved : run.view->read_source(project.files[file].path, "", Language::Other);
            } catch (const Failure&) {
                saved.unreadable.emplace();
            }
            const std::string_view text = open != nullptr ? open->text->body() : saved.text;
            is_known = true;
            if (unit.is_stale || compiled.unreadable || saved.unreadable || text != compiled.text) {
                is_changed = unit.is_stale = true;
                has_other_titles |= project.has_read_game && compiled.language == Language::Yarn &&
                                    headers_in(text) != headers_in(compiled.text);
            }
        }
        is_changed |= run.obstacle.has_value();
    }
    if (shapes_projects && (is_changed || !is_known)) {
        search_again();
    } else if (has_other_titles) {
        check_starts_again();
    }
}

void Workspace::take_in(const Editor& editor, const News& news) {
    CachedDisk& disk = files_.disk();
    std::set<std::string> suspects = news.suspects_all ? disk.find_suspects() : std::set<std::string>();
    suspects.insert(news.suspects.begin(), news.suspects.end());
    const CachedDisk::Changes changes = disk.look_again(suspects);
    const bool has_other_game = changes.is_rearranged || !std::ranges::all_of(changes.rewritten, is_story_file);
    if (has_other_game) {
        files_.forget_results();
    }
    if (has_other_game || news.has_other_folders) {
        search_again();
    }
    std::set<std::string> changed = news.buffers;
    std::ranges::transform(changes.rewritten, std::inserter(changed, changed.end()),
                           [&](const std::string& path) { return disk.real_path(path); });
    if (!changed.empty()) {
        lay_buffers(editor, changed);
    }
    std::ranges::for_each(changed, [&](const std::string& path) { note_rewritten(editor, path); });
    for (const auto& [checked, proved] : news.verified) {
        for (auto& [path, run] : runs_) {
            for (auto& [name, unit] : run.units) {
                unit.state.proved = unit.state.checked == checked ? proved : unit.state.proved;
            }
        }
    }
}

Workspace::Roots Workspace::find_roots(const Editor& editor) {
    Roots roots;
    for (const auto& [folder, uri] : editor.folders) {
        const FolderView view(files_, folder);
        if (view.kind_of(folder) != FileKind::Folder) {
            continue;
        }
        if (const std::optional<std::string> config = config_path_for(view, folder, std::nullopt)) {
            roots.configured.insert(parent_path(*config));
        } else {
            roots.loose.insert(folder);
        }
        unity::UnityFolders unity(view);
        Listing found;
        try {
            view.list_files(
                folder, [&](const std::string& below) { return !unity.is_passed_over(below); }, found);
        } catch (const Failure&) {
            // The run that searches this folder meets the same, and says so.
        }
        for (const std::string& file : found.files) {
            if (file_name(file) == config_name) {
                roots.configured.insert(parent_path(file));
            }
        }
    }
    return roots;
}

void Workspace::split(Run& run, const std::string& path, std::set<std::string> hidden) {
    // A search or a rename may still be reading through the old view, and the old requests point to it.
    const auto view = std::make_shared<FolderView>(files_, run.view->working_folder());
    Request whole{view.get(), {path}};
    whole.checks_translations = whole.reads_game = whole.checks_game = true;
    whole.tests = TestUse::Check;
    std::map<std::string, Unit> units;
    run.obstacle.reset();
    view->hide(std::move(hidden));
    try {
        for (Request& request : split_by_project(whole)) {
            const std::string name = request.yarn_project ? request.yarn_project->path : "";
            const auto old = run.units.find(name);
            units[name] = {std::move(request), old == run.units.end() ? ProjectState() : old->second.state};
        }
    } catch (const std::exception&) {
        run.obstacle = obstacle_of_exception(view, run.folder);
        for (const auto& [name, old] : run.units) {
            units[name] = {{}, {old.state.checked}, false};
        }
    }
    view->hide({});
    run.units = std::move(units);
    run.view = view;
    run.is_split = true;
}

void Workspace::compile_unit(const Run& run, Unit& unit) {
    unit.obstacle.reset();
    try {
        Project project = open_story_or_game(unit.request);
        const std::string& path =
            unit.request.yarn_project ? unit.request.yarn_project->path : unit.request.paths.front();
        Checked checked{run.view, path, compile(std::move(project))};
        const Project& compiled = checked.compilation.project;
        for (const FileId id : compiled.files.ids()) {
            const ProjectFile& file = compiled.files[id];
            checked.real_paths.add(run.view->real_path(file.path));
            if (!file.is_generated && compiled.sources[id].lines_left_out_above == 0) {
                checked.by_real_path.emplace(checked.real_paths[id], id);
            }
        }
        unit.state = {std::make_shared<const Checked>(std::move(checked)), true};
    } catch (const std::exception&) {
        unit.obstacle = obstacle_of_exception(run.view, run.folder);
        unit.state = {unit.obstacle ? unit.state.checked : nullptr};
    }
    unit.is_stale = false;
}

void Workspace::check(const Editor& editor, const std::string& path,
                      const std::function<std::set<std::string>()>& hidden, Snapshot& snapshot,
                      std::set<std::string>& done) {
    if (!done.insert(path).second) {
        return;
    }
    Run& run = runs_[path];
    if (!run.is_split) {
        run.folder = files_.disk().kind_of(path) == FileKind::Folder ? path : parent_path(path);
        const std::string working_folder = working_folder_for(editor, run.folder);
        if (!run.view || run.view->working_folder() != working_folder) {
            run = {std::make_shared<FolderView>(files_, working_folder), run.folder};
        }
        split(run, path, hidden ? hidden() : std::set<std::string>());
    }
    if (run.obstacle) {
        snapshot.obstacles.push_back(*run.obstacle);
    }
    for (auto& [name, unit] : run.units) {
        if (unit.is_stale && unit.request.file_system != nullptr) {
            checkpoint();
            compile_unit(run, unit);
            ++compiles_;
        }
        if (unit.obstacle) {
            snapshot.obstacles.push_back(*unit.obstacle);
        }
        if (unit.state.checked) {
            snapshot.projects.push_back(unit.state);
            append(snapshot.remarks, std::vector(unit.state.checked->compilation.project.remarks));
        }
    }
}

Snapshot Workspace::bring_up_to_date(const Editor& editor) {
    if (!roots_) {
        roots_ = find_roots(editor);
    }
    const Roots& roots = *roots_;
    Snapshot snapshot;
    std::set<std::string> done;
    std::for_each(roots.configured.rbegin(), roots.configured.rend(),
                  [&](const std::string& folder) { check(editor, folder, nullptr, snapshot, done); });
    const std::size_t configured = snapshot.projects.size();
    std::for_each(roots.loose.rbegin(), roots.loose.rend(), [&](const std::string& folder) {
        const auto taken = [&] { return taken_below(folder, done, std::span(snapshot.projects).first(configured)); };
        check(editor, folder, taken, snapshot, done);
    });
    for (const auto& [uri, open] : editor.documents) {
        const auto is_left_out = [&, document = &open] {
            return snapshot.find(document->real_path).project == nullptr &&
                   std::ranges::none_of(snapshot.obstacles, [&](const Obstacle& obstacle) {
                       return is_within(document->path, obstacle.folder);
                   });
        };
        if (!is_story_file(open.path) || !is_left_out()) {
            continue;
        }
        const FolderView view(files_, parent_path(open.path));
        if (const std::optional<std::string> config = config_path_for(view, open.path, std::nullopt)) {
            check(editor, parent_path(*config), nullptr, snapshot, done);
        }
        if ((is_script_or_test(open.path) || is_yarn_project_name(open.path)) && is_left_out()) {
            check(editor, open.path, nullptr, snapshot, done);
        }
    }
    std::erase_if(runs_, [&](const auto& run) { return !done.contains(run.first); });
    snapshot.compiles = compiles_;
    return snapshot;
}

} // namespace plotc::lsp

#include "project/assets.hpp"

#include "report/finding.hpp"
#include "syntax/parse.hpp"
#include "system/parallel.hpp"
#include "unity_assets/asset_kinds.hpp"
#include "unity_assets/dialogue_checks.hpp"
#include "unity_assets/unity_folders.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

using unity::AssetReading;

/// Takes out the assets that are no dialogues, and gives the readings of the others, by their new ids.
std::map<FileId, AssetReading> keep_dialogues(Project& project) {
    std::vector<AssetReading> readings(project.files.size());
    parallel_for(readings.size(), [&](std::size_t i) {
        if (const auto id = make_id<FileId>(i); project.files[id].is_generated) {
            readings[i] = unity::read_dialogue_asset(project.sources[id], project.config.unity);
        }
    });
    Table<FileId, ProjectFile> files;
    Sources sources;
    std::map<FileId, AssetReading> kept;
    std::vector<std::string> opaque;
    for (const FileId id : project.files.ids()) {
        ProjectFile& file = project.files[id];
        AssetReading& reading = readings[raw(id)];
        if (file.is_generated && reading.is == AssetReading::Is::Other && file.is_required) {
            throw failure_of(project.sources[id], reading);
        }
        const bool is_wanted = file.is_required || (file.is_itself_named && reading.is == AssetReading::Is::Opaque);
        if (file.is_generated && reading.is != AssetReading::Is::Dialogue && !is_wanted) {
            if (reading.is == AssetReading::Is::Opaque) {
                opaque.push_back(project.sources[id].path);
            }
            if (!file.is_stdin) {
                project.searched.files.push_back(file.path); // an edit may make it one
            }
            continue;
        }
        if (file.is_last_resort && kept.empty()) {
            project.remarks.emplace_back("there is no script here, so dialogue assets are looked for; once there is "
                                         "one, they are read only if `sources` in plotc.toml covers them");
        }
        if (file.is_generated) {
            kept[files.next_id()] = std::move(reading);
        }
        files.add(std::move(file));
        sources.add(std::move(project.sources[id]));
    }
    if (!opaque.empty()) {
        project.remarks.push_back(
            fmt::format("passed over, as binary or a Git LFS pointer: {}; check one by name to see "
                        "the cure, or add it to `exclude` in plotc.toml",
                        list_names(opaque)));
    }
    project.files = std::move(files);
    project.sources = std::move(sources);
    return kept;
}

} // namespace

bool is_asset_name(std::string_view path) { return file_extension(path) == ".asset"; }

void drop_other_assets(Project& project, std::vector<ProjectFile>& found) {
    const auto is_in_doubt = [](const ProjectFile& file) { return file.is_generated && !file.is_itself_named; };
    if (std::ranges::none_of(found, is_in_doubt)) {
        return;
    }
    unity::UnityFolders folders(*project.file_system);
    std::vector<std::string> roots;
    std::ranges::transform(found, std::back_inserter(roots),
                           [&](const ProjectFile& file) { return folders.root_of(parent_path(file.path)); });
    std::vector<std::uint8_t> is_other(found.size());
    parallel_for(found.size(), [&](std::size_t i) {
        is_other[i] = is_in_doubt(found[i]) &&
                      !unity::may_be_dialogue(*project.file_system, found[i].path, roots[i], project.config.unity);
    });
    std::vector<ProjectFile> kept;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (is_other[i] != 0) {
            project.searched.files.push_back(std::move(found[i].path)); // An edit may make it one.
        } else {
            kept.push_back(std::move(found[i]));
        }
    }
    found = std::move(kept);
}

unity::SharedNames names_in_scripts(const Project& project, const std::function<bool(const ProjectFile&)>& skips) {
    unity::SharedNames names;
    for (const FileId id : project.files.ids()) {
        const ProjectFile& file = project.files[id];
        if (file.language != Language::Other && file.language != Language::Yarn && !file.is_generated && !skips(file)) {
            Diagnostics reported_later;
            names.add_script(project.sources[id], parse(id, project.sources[id], reported_later));
        }
    }
    return names;
}

void convert_assets(Project& project) {
    if (std::ranges::none_of(project.files.rows(), &ProjectFile::is_generated)) {
        return;
    }
    const std::map<FileId, AssetReading> readings = keep_dialogues(project);
    if (readings.empty()) {
        return;
    }
    std::vector<unity::NamedAsset> assets;
    assets.reserve(readings.size());
    for (const auto& [id, reading] : readings) {
        assets.push_back({project.files[id].path, &reading.asset});
    }
    unity::Conversion conversion = unity::write_scripts(
        assets, names_in_scripts(project, [](const ProjectFile&) { return false; }), unity::ScriptUse::InPlace);
    auto script = conversion.scripts.begin();
    for (const auto& [id, reading] : readings) {
        SourceFile generated{project.sources[id].path, Language::Dialogue, std::move(script->text)};
        SourceFile original = std::exchange(project.sources[id], std::move(generated));
        original.language = Language::Other;
        original.unreadable.reset(); // the reading says what is wrong with it
        ProjectFile file = project.files[id];
        file.language = Language::Other;
        file.is_generated = false;
        project.files.add(std::move(file));
        ConvertedAsset& converted = project.assets[id];
        converted = {project.sources.add(std::move(original)), std::move(*script++), reading.damage.has_value()};
        if (const std::optional<unity::Damage>& damage = reading.damage) {
            report(converted.diagnostics, damage->rule, {converted.asset, damage->slice}, damage->message)
                .with_help(damage->help);
        } else {
            unity::check_asset(converted.asset, reading.asset, converted.diagnostics);
        }
    }
}

Span written_span(const Project& project, Span span) {
    const auto found = project.assets.find(span.file);
    return found == project.assets.end() ? span
                                         : Span(found->second.asset, found->second.script.slice_in_asset(span.begin));
}

void move_to_assets(const Project& project, Diagnostics& diagnostics) {
    if (project.assets.empty()) {
        return;
    }
    Diagnostics moved;
    for (Diagnostic& diagnostic : diagnostics) {
        const auto from = project.assets.find(diagnostic.span.file);
        if (from == project.assets.end() || (!from->second.is_damaged && unity::reword_for_asset(diagnostic))) {
            diagnostic.span = written_span(project, diagnostic.span);
            for (Note& note : diagnostic.notes) {
                note.span = written_span(project, note.span);
            }
            moved.push_back(std::move(diagnostic));
        }
    }
    for (const auto& [id, converted] : project.assets) {
        moved.insert(moved.end(), converted.diagnostics.begin(), converted.diagnostics.end());
    }
    diagnostics = std::move(moved);
}

void attach_to_scripts(const Project& project, const Story& story, std::vector<Finding>& findings) {
    std::map<std::pair<FileId, std::uint32_t>, Span> generated;
    const auto add = [&](Span span) {
        if (const Span written = written_span(project, span); written.file != span.file) {
            generated.emplace(std::pair(written.file, written.begin), span);
        }
    };
    std::ranges::for_each(story.declarations.at(raw(Symbol::Is::Node)), add);
    std::ranges::for_each(story.steps.rows(), add, &StepSource::span);
    for (Finding& finding : findings) {
        Span& span = finding.diagnostic.span;
        auto above = generated.upper_bound({span.file, span.begin});
        if (above != generated.begin() && (--above)->first.first == span.file) {
            span = above->second;
        }
    }
}

Failure failure_of(const SourceFile& file, const unity::Damage& damage) {
    Sources alone;
    const Span span(alone.add(file), damage.slice);
    const Location location = locate(alone, std::span(&span, 1)).front();
    return Failure(fmt::format("{}:{}:{}: {}", file.path, location.line, location.column, damage.message), damage.help);
}

Failure failure_of(const SourceFile& file, const AssetReading& reading) {
    return reading.damage ? failure_of(file, *reading.damage)
                          : Failure(fmt::format("{} is not a dialogue asset: {}", file.path, reading.refusal),
                                    unity::name_fields_help);
}

} // namespace plotc

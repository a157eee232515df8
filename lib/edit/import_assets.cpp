#include "edit/import_assets.hpp"

#include "edit/rewrite.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

struct ImportedAsset {
    std::string path; ///< Absolute.
    unity::DialogueAsset asset;
};

/// Each file once, in an order that does not depend on the command line; and whether it was named outright.
std::map<std::string, bool> list_import_files(const FileSystem& files, const std::vector<std::string>& paths) {
    std::map<std::string, bool> listed;
    for (const std::string& given : paths) {
        if (files.kind_of(given) != FileKind::Folder) {
            listed[files.absolute_path(given)] = true;
            continue;
        }
        Listing found;
        files.list_files(
            files.absolute_path(given), [](const std::string&) { return true; }, found);
        for (const std::string& file : found.files) {
            if (is_asset_name(file)) {
                listed.try_emplace(file, false);
            }
        }
    }
    return listed;
}

std::vector<ImportedAsset> read_import_files(const FileSystem& files, const ImportWishes& wishes,
                                             const PassedOver& passed_over) {
    using Is = unity::AssetReading::Is;
    std::vector<ImportedAsset> assets;
    for (const auto& [path, is_itself_named] : list_import_files(files, wishes.paths)) {
        const SourceFile source = files.read_source(files.shown_path(path), files.shown_path(path), Language::Other);
        auto config = config_for(files, path, wishes.config);
        config = config ? config : config_for(files, join_path(wishes.output, config_name), wishes.config);
        unity::AssetReading reading =
            unity::read_dialogue_asset(source, config ? config->unity : unity::FieldSettings());
        if (!is_itself_named && reading.is != Is::Dialogue) {
            passed_over(
                fmt::format("{} is passed over: {}", source.path,
                            reading.is == Is::Opaque && reading.damage ? reading.damage->message : "it is no dialogue"),
                reading.is == Is::Opaque);
        } else if (reading.damage || reading.is == Is::Other) {
            throw failure_of(source, reading);
        } else {
            assets.push_back({path, std::move(reading.asset)});
        }
    }
    if (assets.empty()) {
        throw Failure(fmt::format("no dialogue asset was found in {}", wishes.paths.front()),
                      "name an .asset file to see why it is not read as one");
    }
    return assets;
}

/// The new scripts must fit those that stay. Which are replaced follows from the assets' names alone.
unity::SharedNames names_that_stay(const FileSystem& files, const std::vector<ImportedAsset>& assets,
                                   const ImportWishes& wishes) {
    unity::SharedNames trial;
    std::set<std::string> replaced;
    for (const ImportedAsset& imported : assets) {
        replaced.insert(files.absolute_path(join_path(wishes.output, trial.claim_stem(imported.path) + ".dlg")));
    }
    Request request{&files, {wishes.output}, wishes.config};
    request.scripts_only = true;
    return names_in_scripts(open_project(request),
                            [&](const ProjectFile& file) { return replaced.contains(file.path); });
}

/// It is never replaced, since scripts that stay may need what it declares.
std::string free_declarations_path(const FileSystem& files, const std::string& folder,
                                   const std::set<std::string>& planned) {
    std::string path = join_path(folder, "unity_declarations.dlg");
    for (int number = 2; files.kind_of(path) != FileKind::Missing || planned.contains(path); ++number) {
        path = join_path(folder, fmt::format("unity_declarations_{}.dlg", number));
    }
    return path;
}

std::vector<std::string> doubts_about(const FileSystem& files, const ImportedAsset& imported,
                                      const unity::Script& script) {
    std::vector<std::string> doubts;
    const std::string shown = files.shown_path(imported.path);
    if (const std::optional<unity::Doubt>& doubt = imported.asset.speaker_doubt) {
        doubts.push_back(fmt::format("{}: {}; {}", shown, doubt->message, doubt->help));
    }
    for (const std::string& remark : script.remarks) {
        doubts.push_back(fmt::format("{}: {}", shown, remark));
    }
    std::size_t dangling = 0;
    for (const unity::AssetNode& node : imported.asset.nodes) {
        dangling += static_cast<std::size_t>(
            std::ranges::count_if(node.children, [](const unity::Child& child) { return !child.node; }));
    }
    if (dangling > 0) {
        doubts.push_back(
            fmt::format("{}: kept {}, which `plotc check` will show", shown, count_of(dangling, "dangling link")));
    }
    return doubts;
}

} // namespace

std::vector<ImportedScript> stage_import(FileWriter& writer, const ImportWishes& wishes,
                                         const PassedOver& passed_over) {
    const FileSystem& files = writer.view();
    if (const FileKind kind = files.kind_of(wishes.output); kind != FileKind::Folder && kind != FileKind::Missing) {
        throw Failure(fmt::format("{} is not a folder", wishes.output), "give `-o` the folder to write the scripts to");
    }
    const std::vector<ImportedAsset> assets = read_import_files(files, wishes, passed_over);
    std::vector<unity::NamedAsset> named;
    named.reserve(assets.size());
    for (const ImportedAsset& imported : assets) {
        named.push_back({imported.path, &imported.asset});
    }
    const unity::Conversion conversion =
        unity::write_scripts(named, names_that_stay(files, assets, wishes), unity::ScriptUse::Saved);
    std::vector<std::string> paths;
    for (const unity::Script& script : conversion.scripts) {
        paths.push_back(join_path(wishes.output, script.stem + ".dlg"));
        if (!wishes.force && files.kind_of(paths.back()) != FileKind::Missing) {
            throw Failure(fmt::format("{} exists already, so nothing was written", paths.back()),
                          "add `--force` to overwrite it, or choose another folder");
        }
    }
    std::vector<ImportedScript> scripts;
    if (!conversion.shared_declarations.empty()) {
        scripts.push_back({free_declarations_path(files, wishes.output, {paths.begin(), paths.end()})});
        stage_new_script(writer, scripts.back().path,
                         "// What several imported dialogues use.\n" + conversion.shared_declarations, false);
    }
    for (std::size_t i = 0; i < assets.size(); ++i) {
        stage_new_script(writer, paths[i], conversion.scripts[i].text, wishes.force);
        scripts.push_back(
            {paths[i], assets[i].asset.nodes.size(), doubts_about(files, assets[i], conversion.scripts[i])});
    }
    return scripts;
}

} // namespace plotc

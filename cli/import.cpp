#include "edit/rewrite.hpp"
#include "files.hpp"
#include "import_commands.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "verb.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc::cli {
namespace {

struct ImportOptions {
    std::vector<std::string> paths;
    std::string output;
    std::optional<std::string> config;
    bool force = false;
    bool commands = false;
};

struct ImportedAsset {
    std::string path; ///< Absolute.
    unity::DialogueAsset asset;
};

/// Each file once, in an order that does not depend on the command line; and whether it was named outright.
std::map<std::string, bool> list_import_files(const std::vector<std::string>& paths) {
    std::map<std::string, bool> listed;
    for (const std::string& given : paths) {
        if (files().kind_of(given) != FileKind::Folder) {
            listed[files().absolute_path(given)] = true;
            continue;
        }
        Listing found;
        files().list_files(
            files().absolute_path(given), [](const std::string&) { return true; }, found);
        for (const std::string& file : found.files) {
            if (is_asset_name(file)) {
                listed.try_emplace(file, false);
            }
        }
    }
    return listed;
}

std::vector<ImportedAsset> read_import_files(const ImportOptions& options) {
    using Is = unity::AssetReading::Is;
    std::vector<ImportedAsset> assets;
    for (const auto& [path, is_itself_named] : list_import_files(options.paths)) {
        const SourceFile source =
            files().read_source(files().shown_path(path), files().shown_path(path), Language::Other);
        auto config = config_for(files(), path, options.config);
        config = config ? config : config_for(files(), join_path(options.output, config_name), options.config);
        unity::AssetReading reading =
            unity::read_dialogue_asset(source, config ? config->unity : unity::FieldSettings());
        if (!is_itself_named && reading.is != Is::Dialogue) {
            (reading.is == Is::Opaque ? log_warning : log_detail)(fmt::format(
                "{} is passed over: {}", source.path,
                reading.is == Is::Opaque && reading.damage ? reading.damage->message : "it is no dialogue"));
        } else if (reading.damage || reading.is == Is::Other) {
            throw failure_of(source, reading);
        } else {
            assets.push_back({path, std::move(reading.asset)});
        }
    }
    if (assets.empty()) {
        throw Failure(fmt::format("no dialogue asset was found in {}", options.paths.front()),
                      "name an .asset file to see why it is not read as one");
    }
    return assets;
}

/// The new scripts must fit those that stay. Which are replaced follows from the assets' names alone.
unity::SharedNames names_that_stay(const std::vector<ImportedAsset>& assets, const ImportOptions& options) {
    unity::SharedNames trial;
    std::set<std::string> replaced;
    for (const ImportedAsset& imported : assets) {
        replaced.insert(files().absolute_path(join_path(options.output, trial.claim_stem(imported.path) + ".dlg")));
    }
    Request request{&files(), {options.output}, options.config};
    request.scripts_only = true;
    return names_in_scripts(open_project(request),
                            [&](const ProjectFile& file) { return replaced.contains(file.path); });
}

/// It is never replaced, since scripts that stay may need what it declares.
std::string free_declarations_path(const std::string& folder, const std::set<std::string>& planned) {
    std::string path = join_path(folder, "unity_declarations.dlg");
    for (int number = 2; files().kind_of(path) != FileKind::Missing || planned.contains(path); ++number) {
        path = join_path(folder, fmt::format("unity_declarations_{}.dlg", number));
    }
    return path;
}

void log_import_doubts(const ImportedAsset& imported, const unity::Script& script) {
    const std::string shown = files().shown_path(imported.path);
    if (const std::optional<unity::Doubt>& doubt = imported.asset.speaker_doubt) {
        log_warning(fmt::format("{}: {}; {}", shown, doubt->message, doubt->help));
    }
    for (const std::string& remark : script.remarks) {
        log_warning(fmt::format("{}: {}", shown, remark));
    }
    std::size_t dangling = 0;
    for (const unity::AssetNode& node : imported.asset.nodes) {
        dangling += static_cast<std::size_t>(
            std::ranges::count_if(node.children, [](const unity::Child& child) { return !child.node; }));
    }
    if (dangling > 0) {
        log_warning(
            fmt::format("{}: kept {}, which `plotc check` will show", shown, count_of(dangling, "dangling link")));
    }
}

Status run_import(const ImportOptions& options) {
    if (options.commands) {
        return import_commands(
            {&files(), options.paths.empty() ? std::vector<std::string>{"."} : options.paths, options.config},
            options.output, options.force);
    }
    if (options.paths.empty() || options.output.empty()) {
        throw Failure(options.paths.empty() ? "`import` needs the assets to convert"
                                            : "`import` needs `-o`, the folder to write the scripts to",
                      "write it as in `plotc import Assets/Dialogue -o story`");
    }
    if (const FileKind kind = files().kind_of(options.output); kind != FileKind::Folder && kind != FileKind::Missing) {
        throw Failure(fmt::format("{} is not a folder", options.output),
                      "give `-o` the folder to write the scripts to");
    }
    const std::vector<ImportedAsset> assets = read_import_files(options);
    std::vector<unity::NamedAsset> named;
    named.reserve(assets.size());
    for (const ImportedAsset& imported : assets) {
        named.push_back({imported.path, &imported.asset});
    }
    const unity::Conversion conversion =
        unity::write_scripts(named, names_that_stay(assets, options), unity::ScriptUse::Saved);
    std::vector<std::string> paths;
    for (const unity::Script& script : conversion.scripts) {
        paths.push_back(join_path(options.output, script.stem + ".dlg"));
        if (!options.force && files().kind_of(paths.back()) != FileKind::Missing) {
            throw Failure(fmt::format("{} exists already, so nothing was written", paths.back()),
                          "add `--force` to overwrite it, or choose another folder");
        }
    }
    const bool has_shared = !conversion.shared_declarations.empty();
    const std::string shared_path = free_declarations_path(options.output, {paths.begin(), paths.end()});
    if (has_shared) {
        stage_new_script(writer(), shared_path,
                         "// What several imported dialogues use.\n" + conversion.shared_declarations, false);
    }
    for (std::size_t i = 0; i < assets.size(); ++i) {
        stage_new_script(writer(), paths[i], conversion.scripts[i].text, options.force);
    }
    commit_files();
    if (has_shared) {
        log_info("wrote " + shared_path);
    }
    for (std::size_t i = 0; i < assets.size(); ++i) {
        log_info(fmt::format("wrote {}: {}", paths[i], count_of(assets[i].asset.nodes.size(), "line")));
        log_import_doubts(assets[i], conversion.scripts[i]);
    }
    log_info("next: plotc check " + options.output);
    return Status::Clean;
}

} // namespace

Verb import_verb() {
    const auto options = std::make_shared<ImportOptions>();
    return {"import",
            "Convert Unity dialogue assets to scripts, or declare a Yarn story's commands",
            {"plotc import Assets/Guard.asset -o story  Write story/Guard.dlg.",
             "plotc import Assets/Dialogue -o story --force  Convert every dialogue in a folder, over earlier results.",
             "plotc import --commands Dialogue -o Dialogue/commands.dlg  Draft the commands that Yarn scripts use."},
            {{"PATH", &options->paths, "PATH", "Dialogue assets or their folders; with --commands, a Yarn project"},
             {"-o,--output", &options->output, "DIR", "The folder to write to; with --commands it may be a .dlg file"},
             {"--commands", &options->commands, "", "Draft declarations of the commands that Yarn scripts use"},
             {"--force", &options->force, "", "Overwrite scripts that exist"},
             {"--config", &options->config, "FILE", "The plotc.toml to use, in place of the nearest one"}},
            [options] { return run_import(*options); }};
}

} // namespace plotc::cli

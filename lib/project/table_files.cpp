#include "project/table_files.hpp"

#include "project/script_finder.hpp"
#include "strings/catalog.hpp"
#include "system/memo.hpp"
#include "unity_assets/guid_index.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Before Yarn Spinner 2.3, the project's .meta listed its tables by their guids.
std::vector<yarn::ListedTable> tables_in_meta(const FileSystem& files, const std::string& path,
                                              const std::string& root) {
    if (root.empty() || files.kind_of(path + ".meta") != FileKind::File) {
        return {};
    }
    const unity::Yaml meta =
        unity::read_plain_yaml(files.read_source(path + ".meta", "", Language::Other).text).value_or(unity::Yaml());
    std::map<std::string, std::string> locales;
    for (const unity::Yaml& row : meta["ScriptedImporter"]["languagesToSourceAssets"].items) {
        if (row["languageID"].text != meta["ScriptedImporter"]["defaultLanguage"].text) {
            locales.emplace(row["stringsFile"]["guid"].text, row["languageID"].text);
        }
    }
    locales.erase("");
    Listing found;
    if (!locales.empty()) {
        files.list_files(
            child_path(root, "Assets"), [](const std::string& folder) { return !folder.ends_with('~'); }, found);
    }
    std::ranges::sort(found.files);
    std::vector<yarn::ListedTable> tables;
    for (const std::string& file : found.files) {
        const auto locale =
            file_extension(file) == ".csv" ? locales.find(unity::meta_field(files, file, "guid:")) : locales.end();
        if (locale != locales.end()) {
            tables.push_back({locale->second, file});
        }
    }
    return tables;
}

} // namespace

void open_string_tables(Project& project, const YarnProject& yarn, const std::string& unity_root) {
    const FileSystem& files = *project.file_system;
    const std::vector<Glob> excluded = make_globs(project, project.config.exclude);
    const auto is_excluded = [&](const std::string& file) {
        return std::ranges::any_of(excluded, [&](const Glob& glob) { return glob.matches(file); });
    };
    const bool has_all_scripts = std::ranges::none_of(yarn.files, is_excluded);
    const auto own = std::ranges::find(project.files.rows(), yarn.path, &ProjectFile::path);
    const auto own_id = make_id<FileId>(static_cast<std::size_t>(own - project.files.rows().begin()));
    const auto in_meta = [&] { return tables_in_meta(files, yarn.path, unity_root); };
    for (auto [locale, path, slice] :
         yarn.settings.is_script ? remembered(files, "the tables of " + yarn.path, in_meta) : yarn.settings.tables) {
        constexpr std::string_view root_variable = "${UnityProjectRoot}";
        if (path.starts_with(root_variable)) {
            if (unity_root.empty()) {
                continue;
            }
            path.replace(0, root_variable.size(), unity_root);
        }
        path = join_path(parent_path(yarn.path), path);
        if (is_excluded(path)) {
            continue;
        }
        try {
            project.sources.add(decode_catalog(files.shown_path(path), files.read(path, max_file_bytes).bytes));
            project.string_tables.push_back({locale, project.files.add({path, Language::Other}), has_all_scripts});
        } catch (const Failure& failure) {
            report(project.game_findings, Rule::TranslationFile, {own_id, slice}, failure.what())
                .with_help(
                    fmt::format("in Unity, select the Yarn Project and pick the strings file for `{}` again", locale))
                .is_only_warning = true;
        }
    }
}

} // namespace plotc

// From the paths on a command line to the files of a project, read and decoded.
//
// A Request says what the user asked for. `split_by_project` makes one request of it for each project that its paths
// lie in, and `open_project` reads one: first plotc.toml, then the scripts that it and the paths take in, then the
// translations. All of it is read through the request's FileSystem, and nothing is compiled yet.
#pragma once

#include "game/game.hpp"
#include "game/string_tables.hpp"
#include "project/config.hpp"
#include "system/file_system.hpp"
#include "unity_assets/dialogue_script.hpp"

namespace plotc {

class Games;
struct Search;
struct YarnProject;

/// What is done with .playtest files. A verb that ignores them does not even read them.
enum class TestUse : std::uint8_t { Ignore, Check, Run };

struct Request {
    const FileSystem* file_system = nullptr; ///< It must outlive every Project that is opened with it.
    std::vector<std::string> paths;          ///< `-` is standard input; none means `.`.
    std::optional<std::string> config;
    std::string stdin_name = "stdin.dlg";
    std::optional<Language> named_as; ///< How to read the files that are named outright.
    std::optional<Alternation> alternation;
    /// For verbs that work on each file alone: skips reading what lies outside the paths.
    bool named_only = false;
    /// For `import`, which needs only what is declared already: reads no asset, and allows an empty project.
    bool scripts_only = false;
    /// For the verbs that report on translations and recordings. The others pass over a translator's mistakes.
    bool checks_translations = false;
    /// For `strings export`, which reads each of those files by itself.
    bool skips_translations = false;
    /// If any are given, only these and the locales that they fall back to are reported on.
    std::vector<std::string> checked_locales;
    /// For the verbs that write no bundle: reads what the Unity project around a Yarn story defines, sets and starts.
    bool reads_game = false;
    /// For `check` and `verify`: also reports where the story and the game disagree.
    bool checks_game = false;
    TestUse tests = TestUse::Ignore;

    // `split_by_project` has to search the folders to tell the projects apart. It leaves what it found in the fields
    // below, so that `open_project` need not search them again. It sets one of the first two, never both.

    /// The .yarnproject that this request is for, with the scripts that belong to it.
    std::shared_ptr<const YarnProject> yarn_project;
    /// The settings and scripts of a project that is not a .yarnproject. Yarn projects below it are left out.
    std::shared_ptr<const Search> search;
    /// What a search passed over, if that search has no request of its own to carry it.
    std::vector<std::string> remarks;
    /// The Unity projects whose own findings come with this request. Each is given to one request only.
    std::vector<std::string> game_roots;
    std::vector<std::string> game_paths; ///< Those findings are shown only under these, which are absolute.
    std::shared_ptr<Games> games;        ///< What has been read of those, for all the requests.
};

struct ProjectFile {
    std::string path; ///< Absolute.
    Language language = Language::Dialogue;
    bool is_named = true; ///< It is one of the paths, or under one.
    bool is_stdin = false;
    /// Its source is a script that was made from the asset at `path`, and must never be written there.
    bool is_generated = false;
    bool is_itself_named = false; ///< It is itself one of the paths.
    bool is_required = false;     ///< And `sources` does not cover it, so it is wanted whatever it holds.
    bool is_last_resort = false;  ///< It is an asset that is looked at only because there is no script.
    bool is_old_yarn = false;     ///< No project lists it, and the nearest is from before Yarn Spinner 2.3.
    bool is_test = false;         ///< It is a .playtest file, whose language is `Other`.
};

struct ConvertedAsset {
    FileId asset{};       ///< The asset's own text.
    unity::Script script; ///< Its text has moved to the project's sources.
    bool is_damaged = false;
    Diagnostics diagnostics;
};

struct LocaleFile {
    ListedLocale listed;
    FileId file = none<FileId>;
    std::optional<Failure> failure; ///< Why there is no file.
};

struct CheckedCount {
    std::size_t found = 0;
    std::size_t unchecked = 0;

    CheckedCount& operator+=(const CheckedCount& more) {
        return *this = {found + more.found, unchecked + more.unchecked};
    }
};

struct Project {
    const FileSystem* file_system = nullptr;
    std::string root; ///< The folder of plotc.toml; without one, the working folder.
    Config config;
    /// plotc.toml first, if there is one, then the scripts in the order of their names, the assets' own texts and the
    /// translations.
    Table<FileId, ProjectFile> files;
    Sources sources;
    std::map<FileId, ConvertedAsset> assets; ///< By their generated scripts.
    std::vector<LocaleFile> locales;
    yarn::Definitions yarn_definitions;
    yarn::Host host;
    bool has_read_game = false; ///< The Yarn scripts lie in a Unity project, which `host` is from.
    std::vector<StringTable> string_tables;
    Diagnostics game_findings; ///< Those that need no compile, such as a camera's.
    CheckedCount cameras;
    CheckedCount driven_objects;
    /// These may use any of the game's stories, so they are checked once all are compiled.
    std::vector<StoryComponent> story_components;
    std::vector<std::string> scripts_of_game; ///< Left empty unless there are components.
    TestUse tests = TestUse::Ignore;          ///< As requested.
    bool checks_translations = false;         ///< As requested.
    std::vector<std::string> checked_locales; ///< As requested.
    /// What else the result depends on: the folders that were searched, and files that scripts name.
    Listing searched;
    std::vector<std::string> remarks; ///< For the log: what was passed over that the user may have expected.
    std::vector<std::string> details; ///< For the log with `-v`: why something was not checked.

    /// The absolute path of a file that `[locales]` lists.
    std::string path_of(const ListedLocale& listed) const;
    /// Whether translations and recordings in `locale` are reported on.
    bool checks_locale(std::string_view locale) const;
};

/// The plotc.toml of the project that `path` lies in, or else `config`.
std::optional<std::string> config_path_for(const FileSystem& files, const std::string& path,
                                           const std::optional<std::string>& config);
/// The settings of the project that `path` lies in, or of `config`; nothing if there is no plotc.toml.
std::optional<Config> config_for(const FileSystem& files, const std::string& path,
                                 const std::optional<std::string>& config);

/// One request for each project that the paths lie in or hold. Throws Failure, or BadSettings.
std::vector<Request> split_by_project(const Request& request);

/// Throws BadSettings or Failure, also if there is nothing to check or the paths lie in several projects.
Project open_project(const Request& request);

/// By its extension; nothing if it is no script.
std::optional<Language> language_of(std::string_view path);

bool is_test_name(std::string_view path);

/// Whether a file of this name is something that a project is made from, and so not a bundle.
bool is_source_name(std::string_view path);

} // namespace plotc

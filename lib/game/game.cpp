#include "game/game.hpp"

#include "base/names.hpp"
#include "base/unicode.hpp"
#include "game/cameras.hpp"
#include "game/driven_objects.hpp"
#include "game/runners.hpp"
#include "system/activity.hpp"
#include "unity_assets/guid_index.hpp"
#include "unity_assets/unity_folders.hpp"
#include "yarn/script.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace plotc {
namespace {

/// From `2.5.1`, or from a git address that ends in `#v2.5.1`.
std::optional<yarn::SpinnerVersion> parse_version(std::string_view text) {
    text = trim_start(text.substr(text.rfind('#') + 1), [](char32_t c) { return c == 'v'; });
    if (text.size() < 3 || !is_digit(first_point(text).value) || text[1] != '.') {
        return std::nullopt;
    }
    return yarn::SpinnerVersion{static_cast<int>(unity::parse_id(text)),
                                static_cast<int>(unity::parse_id(text.substr(2)))};
}

class GameReader {
  public:
    GameReader(const FileSystem& files, const std::string& root) : files_(files), folders_(files), game_{root} {}

    Game read() {
        activity.task = "reading the Unity project";
        list_files();
        std::vector<std::string> scene_paths;
        bool has_yarn = false;
        for (const std::string& path : game_.files) {
            const std::string extension = file_extension(path);
            has_yarn |= extension == ".yarn" || extension == ".yarnproject";
            if (extension == ".unity" || extension == ".prefab") {
                scene_paths.push_back(path);
            } else if (extension == ".cs") {
                code_files_.push_back({path});
            }
        }
        const std::array kinds{&state_driven_camera, &dialogue_runner, &state_driven_object, &story_overrides,
                               &story_runner};
        unity::Scenes scenes(files_, scene_paths, kinds);
        if (has_yarn) {
            read_for_yarn(scenes);
        }
        Controllers controllers(files_, game_.root, game_.files);
        const FollowerContext context{files_, scenes, controllers, [&]() -> const GameCode& { return code(); }, game_};
        check_cameras(context);
        check_driven_objects(context);
        game_.story_components = read_story_components(files_, scenes, game_.files);
        const auto& damaged_scenes = scenes.damaged_files();
        game_.damaged.insert(damaged_scenes.begin(), damaged_scenes.end());
        return std::move(game_);
    }

  private:
    /// A story that lies elsewhere must still be checked, though some folder of the game may not be listed.
    void list_what_may_be_read(const std::string& folder, const std::function<bool(const std::string&)>& enters,
                               Listing& found) {
        try {
            files_.list_files(folder, enters, found);
        } catch (const Failure& failure) {
            game_.damaged[folder] = fmt::format("could not be searched to its end ({})", failure.what());
            game_.is_listed_whole = false;
        }
    }

    void list_files() {
        Listing found;
        const auto enters = [&](const std::string& folder) {
            const bool is_passed_over = folders_.is_passed_over(folder);
            if (is_passed_over && !folder.ends_with('~') && folders_.is_yarn_package(folder)) {
                yarn_packages_.insert(folder);
            }
            return !is_passed_over;
        };
        for (const std::string_view name : {"Assets", "Packages"}) {
            if (const std::string folder = child_path(game_.root, name); files_.kind_of(folder) == FileKind::Folder) {
                list_what_may_be_read(folder, enters, found);
            }
        }
        std::erase_if(found.files, [](const std::string& path) { return path.ends_with(".meta"); });
        std::ranges::sort(found.files);
        game_.files = std::move(found.files);
    }

    /// Unity builds the samples of a package that was copied in, and a game may use their commands.
    void add_borrowed_code(const std::string& package) {
        Listing found;
        const auto enters = [&](const std::string& folder) {
            return !folder.ends_with('~') && file_name(folder) != "Tests" && file_name(folder) != "Editor";
        };
        list_what_may_be_read(package, enters, found);
        std::ranges::sort(found.files);
        for (std::string& path : found.files) {
            if (file_extension(path) == ".cs") {
                code_files_.push_back({std::move(path), true});
            }
        }
    }

    const GameCode& code() {
        if (!code_) {
            std::ranges::for_each(yarn_packages_, [&](const std::string& package) { add_borrowed_code(package); });
            code_ = read_game_code(files_, code_files_, game_.sources);
            if (!game_.is_listed_whole) {
                code_->has_unread_file = true;
                code_->host.knows_all_commands = code_->host.knows_all_functions = false;
                code_->details.emplace_back(
                    "a folder cannot be listed, so no command or function is reported as missing");
            }
        }
        return *code_;
    }

    unity::Yaml read_json(const std::string& path) const {
        try {
            return unity::read_plain_yaml(files_.read_source(path, "", Language::Other).text).value_or(unity::Yaml());
        } catch (const Failure&) {
            return {};
        }
    }

    std::optional<yarn::SpinnerVersion> find_version() const {
        constexpr std::string_view name = "dev.yarnspinner.unity";
        // Yarn Spinner 1 had no projects, and kept the language of each script in its .meta.
        const auto script = std::ranges::find(game_.files, ".yarn", file_extension);
        if (std::ranges::count(game_.files, ".yarnproject", file_extension) == 0 && script != game_.files.end() &&
            !unity::meta_field(files_, *script, "  baseLanguageID:").empty()) {
            return yarn::SpinnerVersion{1, 0};
        }
        for (const std::string& package : yarn_packages_) {
            if (const unity::Yaml fields = read_json(child_path(package, "package.json"));
                fields["name"].text == name) {
                return parse_version(fields["version"].text);
            }
        }
        return parse_version(read_json(child_path(game_.root, "Packages/manifest.json"))["dependencies"][name].text);
    }

    /// The list may be older than the C#, so it only adds the names that the C# lacks, such as a package's.
    bool add_generated_list(const std::string& path) {
        yarn::Definitions listed;
        Diagnostics mistakes;
        try {
            const FileId id = game_.sources.add(files_.read_source(path, path, Language::Other));
            yarn::read_definitions(id, game_.sources[id], listed, mistakes);
        } catch (const Failure& failure) {
            mistakes.push_back({.message = failure.what()});
        }
        if (!mistakes.empty()) {
            game_.host.knows_all_commands = game_.host.knows_all_functions = false;
            game_.details.push_back(
                fmt::format("{} cannot be read ({}), so no command or function is reported as missing",
                            files_.shown_path(path), mistakes.front().message));
        }
        for (const auto list : {&yarn::Definitions::commands, &yarn::Definitions::functions}) {
            NameSet in_code;
            std::ranges::for_each(code().host.defined.*list, [&](const auto& one) { in_code.add(one.name); });
            std::ranges::copy_if(listed.*list, std::back_inserter(game_.host.defined.*list),
                                 [&](const auto& one) { return !in_code.contains(one.name); });
        }
        return !listed.commands.empty() || !listed.functions.empty();
    }

    void read_for_yarn(unity::Scenes& scenes) {
        game_.host = code().host;
        game_.starts = code().starts;
        game_.details = code().details;
        game_.host.version = find_version();
        bool defines_anything = code().defines_anything;
        Listing lists;
        if (const std::string folder = child_path(game_.root, yarn::generated_lists_folder);
            files_.kind_of(folder) == FileKind::Folder) {
            files_.list_files(
                folder, [](const std::string&) { return false; }, lists);
        }
        std::ranges::sort(lists.files);
        for (const std::string& path : lists.files) {
            defines_anything |= yarn::is_generated_list(path) && add_generated_list(path);
        }
        if (!defines_anything) {
            game_.host.knows_all_commands = game_.host.knows_all_functions = false;
            game_.details.push_back(
                fmt::format("no command or function is defined in {}, so none is reported as missing",
                            count_of(code_files_.size(), "C# file")));
        }
        read_runners(files_, scenes, code(), game_);
        std::ranges::transform(game_.starts, std::back_inserter(game_.host.started_nodes), &NodeStart::title);
    }

    const FileSystem& files_;
    unity::UnityFolders folders_;
    Game game_;
    std::set<std::string> yarn_packages_;
    std::vector<CodeFile> code_files_;
    std::optional<GameCode> code_;
};

/// Nothing if a script cannot be read, since it may have any title.
std::optional<NameSet> titles_in(const FileSystem& files, const std::set<std::string>& scripts) {
    NameSet titles;
    for (const std::string& path : scripts) {
        try {
            const SourceFile file = files.read_source(path, path, Language::Yarn);
            Ast outline;
            Diagnostics reported_elsewhere;
            for (const yarn::NodeSyntax& node : yarn::parse(file, outline, reported_elsewhere).nodes) {
                titles.add(file.view(node.title));
                outline.may_lack_nodes |= node.broken;
            }
            if (outline.may_lack_nodes) {
                return std::nullopt;
            }
        } catch (const Failure&) {
            return std::nullopt;
        }
    }
    return titles;
}

} // namespace

Game read_game(const FileSystem& files, const std::string& root) { return GameReader(files, root).read(); }

void check_starts(const FileSystem& files, const std::set<std::string>& scripts, Game& game) {
    if (scripts.empty() || !game.is_listed_whole || std::ranges::none_of(game.starts, &NodeStart::is_certain)) {
        return;
    }
    const std::optional<NameSet> titles = titles_in(files, scripts);
    for (const NodeStart& start : game.starts) {
        if (titles && start.is_certain && !titles->contains(start.title)) {
            const std::optional<std::uint32_t> nearest = titles->nearest(start.title);
            const std::string cure =
                start.is_by_runner ? "change the Dialogue Runner's Start Node in Unity" : "write another title here";
            game.findings.push_back(
                {{Rule::GameCommand, start.span,
                  fmt::format("{} `{}`, but no node has that title",
                              start.is_by_runner ? "this Dialogue Runner starts by itself at" : "the game starts",
                              start.title),
                  nearest ? did_you_mean((*titles)[*nearest]) : "add a node with that `title:`, or " + cure}});
        }
    }
}

std::string describe_contents(const Game& game) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
        {".unity", "scene"},
        {".prefab", "prefab"},
        {".cs", "C# file"},
        {".asset", ".asset file"},
        {".ink", "ink file"},
        {".yarn.txt", "Yarn 1 script"},
    });
    std::vector<std::string> parts;
    for (const auto& [ending, noun] : kinds) {
        const auto has_ending = [wanted = ending](const std::string& path) { return path.ends_with(wanted); };
        if (const auto count = std::ranges::count_if(game.files, has_ending); count > 0) {
            parts.push_back(count_of(static_cast<std::size_t>(count), noun));
        }
    }
    std::string text = parts.empty() ? count_of(game.files.size(), "file") : "";
    for (std::size_t i = 0; i < parts.size(); ++i) {
        text += (i == 0 ? "" : (i + 1 == parts.size() ? " and " : ", ")) + parts[i];
    }
    return text;
}

} // namespace plotc

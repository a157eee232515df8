#include "game/runners.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

// The runner in the package's "Dialogue System" prefab. Both start at `Start`, but only Yarn Spinner 2's by itself.
constexpr unity::ObjectId packaged_runner_2 = 3579681405068720530;
constexpr unity::ObjectId packaged_runner_3 = 8309902628685535410;

} // namespace

const unity::ComponentKind dialogue_runner{
    "4bec29c0a230741bdac901dba8da47ee",
    {{"startAutomatically", "autoStart"}, {"onCommand", "onUnhandledCommand"}},
    {{"7f29e5f7ffdea4a6793cefb278b61f0c", packaged_runner_2}, {"52571f68872914e24837210513edea1d", packaged_runner_3}},
};

void read_runners(const FileSystem& files, unity::Scenes& scenes, const GameCode& code, Game& game) {
    const bool code_may_change_start =
        std::ranges::any_of(std::initializer_list<std::string_view>{"startNode", "autoStart", "startAutomatically"},
                            [&](std::string_view field) { return code.assigned_members.contains(field); });
    std::set<std::tuple<std::string, std::uint32_t, bool>> seen;
    scenes.visit(dialogue_runner, [&](const unity::Address& address, const unity::Values& runner) {
        if (!runner.items("onUnhandledCommand.m_PersistentCalls.m_Calls").empty()) {
            game.host.knows_all_commands = false;
            game.details.push_back(fmt::format("a runner in {} takes any command, so none is reported as missing",
                                               files.shown_path(address.file->path())));
        }
        const unity::Property* automatic = runner.find("autoStart");
        const bool starts_by_itself = automatic != nullptr
                                          ? automatic->text != "0"
                                          : !runner.is_partial || address.path.back() == packaged_runner_2;
        const unity::Property* project = runner.find("yarnProject");
        const unity::Property* title = runner.find("startNode");
        const unity::Property* written = title == nullptr && runner.is_partial ? project : title;
        if (written == nullptr || (title != nullptr && title->text.empty()) ||
            (!starts_by_itself && !code.reads_start_node)) {
            return;
        }
        // A prefab's own values may be changed in each of its instances, and a runner with no project plays nothing.
        const bool has_project =
            project != nullptr ? project->reference && !project->reference->is_null() : !runner.is_partial;
        const bool is_certain =
            starts_by_itself && has_project && !code_may_change_start && is_scene_name(address.file->path());
        if (const unity::Place place = written->place();
            seen.emplace(place.path, place.lines_above, is_certain).second) {
            game.starts.push_back(
                {title != nullptr ? title->text : "Start", span_of(game.sources, place), is_certain, true});
        }
    });
}

} // namespace plotc

#include "targets.hpp"

#include "driver/compile.hpp"
#include "driver/scene_checks.hpp"
#include "emit/binary.hpp"
#include "report/formats.hpp"
#include "runtime/utf8.hpp"
#include "system/memory.hpp"
#include "system/parallel.hpp"
#include "yarn/draft.hpp"

namespace plotc::fuzz {

bool try_game(std::string_view bytes) {
    const auto require = [](bool holds, const char* broken) {
        if (!holds) {
            throw std::logic_error(broken);
        }
    };
    set_thread_count(1);
    MemoryFileSystem files;
    files.put("ProjectSettings/ProjectVersion.txt", "");
    files.put("Assets/a.yarn", "title: Start\n---\n<<ring Bell 1>>\n<<x {f(1)}>>\n<<tint red>>\n===\n");
    files.put("Assets/b.prefab.meta", "guid: b\n");
    for (const char* name : {"Assets/a.cs", "Assets/a.unity", "Assets/b.prefab"}) {
        files.put(name, std::string(bytes));
    }
    const Compilation built = compile(open_project({&files}));
    Request request{&files};
    request.reads_game = request.checks_game = true;
    const Compilation checked = compile(open_project(split_by_project(request).front()));
    const Project& project = checked.project;
    require(!checked.has_errors(), "the game's files gave an error");
    require(first_invalid_utf8(format_pretty(checked.findings, Paint())) == std::string::npos, "a report is not UTF-8");
    require(write_binary(built.story.bundle) == write_binary(checked.story.bundle), "the game changed the bundle");
    const SceneReport scenes = check_scenes(std::array{&checked});
    require(first_invalid_utf8(format_pretty(scenes.findings, Paint())) == std::string::npos, "a report is not UTF-8");
    yarn::draft_commands(project.sources, checked.yarn_scripts, checked.story, {}, project.host);
    set_thread_count(0);
    return !project.host.defined.commands.empty() || project.cameras.found > 0;
}

} // namespace plotc::fuzz

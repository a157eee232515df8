// What cannot be looked at in a Unity project is never passed over in silence.
#include "game/game.hpp"
#include "system/memory.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

class LockedPackages final : public MemoryFileSystem {
  public:
    std::vector<FolderEntry> entries_of(const std::string& folder) const override {
        if (folder.ends_with("/locked")) {
            fail("read", folder, std::make_error_code(std::errc::permission_denied));
        }
        return MemoryFileSystem::entries_of(folder);
    }
};

TEST_CASE("a folder that cannot be listed is told of beside a damaged scene") {
    LockedPackages files;
    files.put("/game/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n");
    files.put("/game/Assets/Main.unity", std::string("\0\0\0\x16\0\0\x01\x02", 8));
    files.put("/game/Packages/locked/Talk.cs", "");
    const Game game = read_game(files, "/game");
    CHECK_FALSE(game.is_listed_whole);
    CHECK(game.damaged.contains("/game/Assets/Main.unity"));
    REQUIRE(game.damaged.contains("/game/Packages"));
    CHECK_THAT(game.damaged.at("/game/Packages"), Catch::StartsWith("could not be searched to its end"));
}

} // namespace
} // namespace plotc::test

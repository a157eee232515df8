#include "base/paths.hpp"
#include "system/glob.hpp"

#include <catch2/catch.hpp>
#include <filesystem>
#include <random>
#include <utility>

namespace plotc::test {
namespace {

class AsOnWindows {
  public:
    AsOnWindows() = default;
    AsOnWindows(const AsOnWindows&) = delete;
    AsOnWindows& operator=(const AsOnWindows&) = delete;
    ~AsOnWindows() { has_windows_paths = before_; }

  private:
    bool before_ = std::exchange(has_windows_paths, true);
};

std::string without_last_slash(const std::filesystem::path& path) {
    const std::string text = path.generic_string();
    return text.size() > 1 && text.ends_with('/') ? text.substr(0, text.size() - 1) : text;
}

} // namespace

TEST_CASE("paths are worked out as the standard library works them out") {
    std::mt19937 dice(7); // NOLINT(cert-msc32-c, cert-msc51-cpp): the test must be the same each time
    const auto random_path = [&] {
        constexpr std::array<std::string_view, 6> names{"a", "b", "..", ".", "c:", "d\\e"};
        std::string path = dice() % 3 == 0 ? "/" : "";
        for (auto count = dice() % 5; count > 0; --count) {
            path.append(names.at(dice() % names.size())).append(count > 1 || dice() % 4 == 0 ? "/" : "");
        }
        return path;
    };
    for (int round = 0; round < 2000; ++round) {
        const std::string folder = random_path();
        const std::string name = random_path();
        CAPTURE(folder, name);
        REQUIRE(join_path(folder, name) ==
                without_last_slash((std::filesystem::path(folder) / name).lexically_normal()));
        REQUIRE(parent_path(name) == without_last_slash(std::filesystem::path(name).parent_path()));
        const std::string from = join_path("/", folder);
        const std::string to = join_path("/", name);
        REQUIRE(relative_path(to, from) == without_last_slash(std::filesystem::path(to).lexically_relative(from)));
    }
}

TEST_CASE("a path on Windows has a drive or a share as its root") {
    const AsOnWindows windows;
    CHECK(join_path("C:/game", R"(story\..\a.dlg)") == "C:/game/a.dlg");
    CHECK(join_path("C:/game", "../../..") == "C:/");
    CHECK(join_path("C:/game", R"(\a.dlg)") == "C:/a.dlg");
    CHECK(join_path("C:/game", "c:a.dlg") == "C:/game/a.dlg");
    CHECK(join_path("C:/game", "D:a.dlg") == "D:/a.dlg");
    CHECK(join_path("C:/game", R"(\\?\D:\a.dlg)") == "D:/a.dlg");
    CHECK(join_path("C:/game", R"(\\?\UNC\studio\art\a\..\..)") == "//studio/art/");
    CHECK(join_path("//studio/art/game", "/a.dlg") == "//studio/art/a.dlg");
    CHECK(parent_path("C:/game") == "C:/");
    CHECK(parent_path("C:/") == "C:/");
    CHECK(parent_path("//studio/art/game") == "//studio/art/");
    CHECK(parent_path("//studio/art/") == "//studio/art/");
    CHECK(relative_path("C:/a.dlg", "C:/game") == "../a.dlg");
    CHECK(relative_path("D:/a.dlg", "C:/game") == "D:/a.dlg");
    CHECK(Glob("C:/game", R"(D:\story\*.dlg)").matches("D:/story/a.dlg"));
    CHECK(Glob("C:/game", "/story").matches("C:/story/a.dlg"));
}

} // namespace plotc::test

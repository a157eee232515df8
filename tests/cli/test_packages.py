"""The sample game, built outside the checkout: from the packages, and through FetchContent."""

import re
import shutil
import time
import unittest

from checkout import CheckoutTest
from support import BUILD_DIR, ROOT, SANITIZED, main

DELIVERED = [
    "bin/plotc",
    "include/plotc/player.hpp",
    "include/plotc/plotc.h",
    "share/man/man1/plotc.1",
    "share/man/man5/plotc-language.5",
    "share/bash-completion/completions/plotc",
    "share/zsh/vendor-completions/_plotc",
    "share/fish/vendor_completions.d/plotc.fish",
]
# As a part of a game's build, plotc has other paths and the same code. So each of its sources is only preprocessed, which
# finds a wrong path, and its object is taken from the main build, which saves minutes. The game's own are compiled.
REUSE_OBJECTS = """#!/bin/sh
object=$(printf '%s\\n' "$@" | sed -n '/^-o$/{n;p;}')
built=$MAIN_BUILD/${object#_deps/plotc-build/}
[ -f "$built" ] || exec "$@"
"$@" -E && cp "$built" "$object"
"""


@unittest.skipIf(SANITIZED, "it tests the set-up, not the binary")
class Packages(CheckoutTest):
    def build_and_play(self, generator, *options):
        shutil.copytree(ROOT / "samples/game", self.dir / "my game")
        self.call("cmake", "-S", "my game", "-B", "out", "-G", generator, *options)
        self.call("cmake", "--build", "out", "--parallel", "2")
        played = self.call("out/game", stdin="1\n2\n").out
        self.assertIn("YOU ARE UP LATE.", played)
        self.assertIn("(A cup of tea drops.)", played)
        self.assertTrue(played.endswith("Coins left: 1\n"), played)

        self.assertNotIn("Compiling story", self.call("cmake", "--build", "out").out)
        time.sleep(0.02)
        extra = self.write("my game/story/extra.dlg", "== start\n-> nowhere\n")
        failed = self.call("cmake", "--build", "out", status=None)
        self.assertNotEqual(failed.returncode, 0)
        self.assertIn("dangling-link", failed.out)
        extra.write_text("== start\nMore.\n")
        self.call("cmake", "--build", "out")
        self.assertEqual(self.events("out/story.plotb", "--start", "extra")[0]["text"], "More.")
        extra.unlink()
        self.call("cmake", "--build", "out")
        self.plotc("play", "out/story.plotb", "--start", "extra", status=2)

    def build_and_play_in_c(self, *options):
        """Against the static library and the shared one, as strict C99."""
        self.plotc("build", ROOT / "samples/game/story", "-o", "story.plotb")
        strict = "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror"
        self.call("cmake", "-S", ROOT / "samples/c-game", "-B", "c", "-G", "Ninja", strict, *options)
        self.call("cmake", "--build", "c", "--parallel", "2")
        for game in ("c/game", "c/game_shared"):
            played = self.call(game, "story.plotb", stdin="9\n1\n2\n").out
            self.assertIn("Type a number from 1 to", played)
            self.assertTrue(played.endswith("Coins left: 1\n"), played)
            self.assertIn("not a plotc bundle", self.call(game, ROOT / "README.md", status=2).err)

    def test_the_runtime_alone_needs_only_its_own_dependencies(self):
        wanted = re.findall(r"find_package\((\w+)", (ROOT / "cmake/Dependencies.cmake").read_text(encoding="utf-8"))
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in wanted if name not in ("ZLIB", "nlohmann_json")]
        self.assertIn("-DCMAKE_DISABLE_FIND_PACKAGE_pegtl=ON", absent)
        self.build_and_play_in_c(f"-DPLOTC_GIT_URL={self.publish()[0]}", *absent)

    def test_the_shared_library_exports_the_c_api_and_nothing_else(self):
        header = (ROOT / "lib/runtime/include/plotc/plotc.h").read_text(encoding="utf-8")
        exported = self.call("nm", "--dynamic", "--defined-only", "--just-symbols", BUILD_DIR / "lib/libplotc.so").out
        self.assertEqual(set(exported.split()), set(re.findall(r"(plotc_\w+)\(", header)))

    def assert_delivers(self, prefix):
        self.assertEqual([name for name in DELIVERED if not list(prefix.glob(name + "*"))], [])

    def test_from_the_packages(self):
        self.call("cpack", "--config", BUILD_DIR / "CPackConfig.cmake", "-B", self.dir / "packed")
        (deb,), (archive,) = (self.dir / "packed").glob("*.deb"), (self.dir / "packed").glob("*.tar.gz")
        self.assertIn("libc6", self.call("dpkg-deb", "--field", deb, "Depends").out)
        self.call("dpkg-deb", "--extract", deb, "deb")
        self.assert_delivers(self.dir / "deb/usr")
        shutil.unpack_archive(archive, self.dir / "tar")
        self.assert_delivers(next((self.dir / "tar").iterdir()))
        self.build_and_play("Unix Makefiles", f"-DCMAKE_PREFIX_PATH={self.dir / 'deb/usr'}")
        self.build_and_play_in_c(f"-DCMAKE_PREFIX_PATH={self.dir / 'deb/usr'}")

    def test_through_fetch_content(self):
        launcher = self.write("reuse-objects", REUSE_OBJECTS)
        launcher.chmod(0o755)
        self.env["MAIN_BUILD"] = str(BUILD_DIR)
        self.build_and_play("Ninja", f"-DPLOTC_GIT_URL={self.publish()[0]}", f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}")

    def test_each_shell_completes_what_is_installed(self):
        self.call("cmake", "--install", BUILD_DIR, "--prefix", self.dir / "usr")
        self.assert_delivers(self.dir / "usr")
        bash, zsh, fish = (self.dir / "usr" / name for name in DELIVERED[-3:])
        for typed, wanted in [
            ("ch", "check"),
            ("build --dep", "--depfile"),
            ("check --format sa", "sarif"),
            ("explain dan", "dangling-link"),
            ("strings exp", "export"),
        ]:
            script = f'. "$0"; COMP_WORDS=(plotc {typed}); COMP_CWORD={len(typed.split())}; _plotc; echo "${{COMPREPLY[@]}}"'
            self.assertEqual(self.call("bash", "-c", script, bash).out, wanted + "\n")
            offered = self.call("fish", "--no-config", "-c", f"source '{fish}'; complete -C 'plotc {typed}'").out
            self.assertEqual(offered.split()[0], wanted)
            script = f"""zmodload zsh/zpty; zpty shell zsh -f
                zpty -w shell 'fpath=({zsh.parent} $fpath); autoload compinit; compinit -D -u; plotc() {{ echo "<$*>" }}'
                zpty -w shell $'plotc {typed}\\t'; zpty -w shell exit; zpty -r shell"""
            self.assertIn(f"{wanted}>", self.call("zsh", "-f", "-c", script).out)


if __name__ == "__main__":
    main()

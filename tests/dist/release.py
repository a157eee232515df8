"""The files in dist/, and how to run the plotc in each of them on this machine."""

import contextlib
import functools
import http.server
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import ROOT, PlotcTest  # noqa: E402

DIST = ROOT / "dist"
TOOLCHAINS = Path(os.environ.get("PLOTC_TOOLCHAINS", ROOT / "build-toolchains"))
VERSION = re.search(r"project\(plotc VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[1]
LINUX = DIST / f"plotc-{VERSION}-linux-x64.tar.gz"
WINDOWS = DIST / f"plotc-{VERSION}-windows-x64.zip"
NPM = DIST / f"plotc-{VERSION}.tgz"
VSIX = DIST / f"plotc-{VERSION}.vsix"
UNITY = DIST / f"org.plotc.runtime-{VERSION}.tgz"
# Debian's Wine has no preloader, so a heap at a random address can take one that Windows programs need.
WINE = ["/usr/bin/setarch", "--addr-no-randomize", "/usr/lib/wine/wine64"]
PWSH = TOOLCHAINS / "checkers/bin/pwsh"
ACTIONLINT = TOOLCHAINS / "checkers/bin/actionlint"
QUIET_TOOLS = {
    "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off", "DOTNET_ROOT": str(TOOLCHAINS / "checkers/lib/dotnet"),
    "npm_config_audit": "false", "npm_config_fund": "false", "npm_config_update_notifier": "false",
}


def installed(name):
    """Something that install() made for this run: a system's name gives the command that runs its plotc."""
    return Path(os.environ["PLOTC_INSTALLED"]) / name


def compile_for_windows(source, program):
    subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-static", source, "-o", program], check=True)


def install(folder):
    """Unpacks each release outside the checkout, as a user would."""
    os.environ.update(QUIET_TOOLS, PLOTC_INSTALLED=str(folder))
    # Node would read every certificate at each start, which takes as long as plotc's work. No test here uses TLS.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    shutil.unpack_archive(LINUX, folder)
    shutil.unpack_archive(WINDOWS, folder)
    subprocess.run(["npm", "install", "--silent", "--offline", "--global", "--prefix", folder / "node", NPM], check=True)
    (folder / "package").symlink_to(folder / "node/lib/node_modules/plotc")
    (folder / "programs").mkdir()
    for name in ("dot", "hold"):
        compile_for_windows(Path(__file__).with_name(f"wine_{name}.cpp"), folder / f"programs/{name}.exe")
    commands = {
        "linux": [folder / LINUX.name.removesuffix(".tar.gz") / "bin/plotc"],
        "windows": [*WINE, folder / WINDOWS.stem / "plotc.exe"],
        "npm": [shutil.which("node"), folder / "node/bin/plotc"],
        "npm-on-windows": [*WINE, TOOLCHAINS / "windows-node/node.exe", f"Z:{(folder / 'package').resolve()}/plotc.cjs"],
    }
    for system, command in commands.items():
        # A test may give plotc an environment of its own, and Wine must still find its prefix.
        settings = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in wine_settings(folder).items())
        (folder / system).mkdir()
        (folder / system / "plotc").write_text(
            f'#!/bin/sh\n{settings if "windows" in system else ""}exec {shlex.join(map(str, command))} "$@"\n'
        )
        (folder / system / "plotc").chmod(0o755)


def wine_settings(folder):
    return {
        "WINEPREFIX": str(folder / "wine"), "WINEPATH": f"Z:{folder}/programs", "LC_ALL": "C.UTF-8", "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    }


@contextlib.contextmanager
def running_wine(folder):
    """Wine's services are started first and kept, or each command would start them and they would hold its pipes."""
    def run(*command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=os.environ | wine_settings(folder), check=True, timeout=600, **quiet)

    (folder / "wine").mkdir()
    run("wineserver", "--persistent")
    try:
        run(*WINE, "wineboot", "--init")
        run(*WINE, "winecfg", "-v", "win10")
        yield
    finally:
        run("wineserver", "--kill")


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class ReleaseTest(PlotcTest):
    def serve(self, folder):
        """Gives the folder's address on loopback."""
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=folder))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

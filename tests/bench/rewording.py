"""A translated story whose writer has since added a word to every spoken line, which gives each a new id."""

import re
import subprocess
from pathlib import Path

from shapes import write_files

SPOKEN = re.compile(r"(?m)^( *[A-Z][a-z]+: )")
TRANSLATION = "перевод строки, примерно такой же длины, как исходная"


def write(plotc: Path, source: Path, folder: Path) -> None:
    """translated.txt is ru.po as it was before the rewording."""
    files = {path.name: path.read_text(encoding="utf-8") for path in source.iterdir()}
    write_files(folder, files | {"plotc.toml": '[locales]\nru = "ru.po"\n'})
    subprocess.run([plotc, "strings", "export", folder], check=True, capture_output=True)
    header, _, entries = (folder / "ru.po").read_text(encoding="utf-8").partition("\n\n")
    translated = header + "\n\n" + entries.replace('msgstr ""', f'msgstr "{TRANSLATION}"')
    write_files(folder, {name: SPOKEN.sub(r"\1Well, ", text) for name, text in files.items()} | {"translated.txt": translated})

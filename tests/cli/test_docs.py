"""The manual tells the truth: its examples run, and what is generated is current."""

import re
import shlex

from support import ROOT, PlotcTest, main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"))


def file_named_in(text):
    named = re.match(r"// (\S+\.(?:dlg|plot|playtest))\n", text)
    return named and named[1]


class Docs(PlotcTest):
    def test_examples_are_clean(self):
        # The examples in rules.md are partly wrong on purpose; test_rules.py runs them.
        examples = [(page, kind, text) for page in PAGES if page.name != "rules.md" for kind, text in blocks(page)]
        examples = [example for example in examples if example[1] in ("dlg", "plot")]
        self.assertTrue(examples)
        for number, (page, kind, text) in enumerate(examples):
            with self.subTest(page=page.name, text=text[:60]):
                path = self.write(f"{number}/{file_named_in(text) or 'example.' + kind}", text)
                self.plotc("check", "--strict", path)

    def test_the_tutorial_shows_what_plotc_prints(self):
        self.follow("docs/tutorial.md")

    def test_the_page_on_testing_shows_what_plotc_prints(self):
        self.follow("docs/testing.md")

    def follow(self, page):
        commands = 0
        for kind, text in blocks(ROOT / page):
            if name := file_named_in(text):
                self.write(name, text)
            elif kind == "console":
                command, shown = text.split("\n", 1)
                done = self.plotc(*shlex.split(command)[2:], status=None)
                self.assertEqual((done.out + done.err).strip(), shown.strip())
                commands += 1
        self.assertGreater(commands, 0)

    def test_links_lead_to_files(self):
        pattern = r"\]\((?!https?:)([\w./-]+)(?:#[^)]*)?\)"
        links = [(page, link) for page in PAGES for link in re.findall(pattern, page.read_text(encoding="utf-8"))]
        self.assertIn((ROOT / "README.md", "docs/tutorial.md"), links)
        for page, link in links:
            self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")

    def test_links_lead_to_headings(self):
        def anchors(page):
            headings = re.findall(r"(?m)^#+ (.+)$", page.read_text(encoding="utf-8"))
            return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

        pattern = r"\]\(([\w./-]*)#([^)]+)\)"
        links = [(page, *link) for page in PAGES for link in re.findall(pattern, page.read_text(encoding="utf-8"))]
        self.assertTrue(links)
        for page, name, anchor in links:
            self.assertIn(anchor, anchors(page.parent / (name or page.name)), f"{page.name}: {name}")

    def test_the_rules_page_is_current(self):
        self.assertEqual((ROOT / "docs/rules.md").read_text(encoding="utf-8"), self.plotc("rules", "--format", "markdown").out)

    def test_man_pages_are_clean(self):
        self.assertEqual(self.call("mandoc", "-T", "lint", *(ROOT / "man").iterdir()).out, "")

    def test_the_man_page_names_every_verb_and_option(self):
        page = (ROOT / "man/plotc.1").read_text(encoding="utf-8")
        verbs = re.findall(r"(?m)^  ([a-z]+) ", self.plotc("--help").out.split("Verbs:")[1].split("Examples:")[0])
        self.assertIn("check", verbs)
        self.assertEqual([verb for verb in verbs if f".Ss {verb}\n" not in page], [])
        documented = set(re.findall(r"Fl \\?-([a-z-]+)", page))
        for verb in [[], *([verb] for verb in verbs)]:
            options = set(re.findall(r"(?m)^  (?:-\w,)?--([a-z-]+)", self.plotc(*verb, "--help").out))
            self.assertIn("help", options, verb)
            self.assertEqual(options - documented, set(), verb)


if __name__ == "__main__":
    main()

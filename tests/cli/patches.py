"""Saves under one story and loads under another, in both runtimes, and asks `plotc compat` about the change."""

from runtimes import RuntimesTest, said


class PatchTest(RuntimesTest):
    def patch(self, old, new, before, after=("run",)):
        """Saves after `before` and loads under `new`. Gives the names lost, what `after` says, and compat's findings."""
        old, new = (each if isinstance(each, dict) else {"a.dlg": each} for each in (old, new))
        self.round = getattr(self, "round", 0) + 1
        first, second = self.build(f"old{self.round}", old), self.build(f"new{self.round}", new)
        answers = self.both(("bundle", first), *before, "keep", ("bundle", second), "load", *after)
        lost = [line.split("|")[2] for line in answers[len(before) + 3].splitlines()]
        self.found = self.diagnostics(first, f"new{self.round}", verb="compat")
        return lost, said("".join(answers[len(before) + 4:])), [each["rule"] for each in self.found]

    def after_line(self, old, new, **more):
        return self.patch(old, new, [("start", "a"), "next"], **more)

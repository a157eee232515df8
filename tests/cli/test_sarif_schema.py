"""SARIF against the published schema, which is in the corpus."""

import json
import unittest

import jsonschema
from support import CORPUS, ROOT, PlotcTest, main


@unittest.skipUnless(CORPUS, "PLOTC_CORPUS is not set")
class Schema(PlotcTest):
    def test_the_broken_sample(self):
        report = json.loads(self.plotc("check", ROOT / "samples/broken", "--format", "sarif", status=1).out)
        self.assertGreater(len(report["runs"][0]["results"]), 5)
        jsonschema.validate(report, json.loads((CORPUS / "sarif-schema-2.1.0.json").read_text()))


if __name__ == "__main__":
    main()

- id: plotc-check
  name: plotc check
  description: Refuses a commit that leaves the story with a broken link or another error.
  entry: packaging/pre-commit-hook check
  language: script
  # Links cross files, and pre-commit does not pass the names of deleted ones, so the whole project is always checked.
  pass_filenames: false
  always_run: true
  # pre-commit would hide the warnings of a hook that passes.
  verbose: true

- id: plotc-fmt
  name: plotc fmt
  description: Lays the changed scripts out in the one style.
  entry: packaging/pre-commit-hook fmt
  language: script
  files: (?i)\.(dlg|plot)$
  require_serial: true

- id: plotc-test
  name: plotc test
  description: Refuses a commit that makes a story test fail.
  entry: packaging/pre-commit-hook test
  language: script
  pass_filenames: false
  always_run: true

# The same three with no compiler, on any system. They run the npm package that `additional_dependencies` names.
- id: plotc-check-npm
  name: plotc check
  description: Refuses a commit that leaves the story with a broken link or another error.
  entry: plotc check
  language: node
  pass_filenames: false
  always_run: true
  verbose: true

- id: plotc-fmt-npm
  name: plotc fmt
  description: Lays the changed scripts out in the one style.
  entry: plotc fmt
  language: node
  files: (?i)\.(dlg|plot)$
  require_serial: true

- id: plotc-test-npm
  name: plotc test
  description: Refuses a commit that makes a story test fail.
  entry: plotc test
  language: node
  pass_filenames: false
  always_run: true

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

# They run the wgsld that is on PATH, so that a commit never waits for a download or a build.
- id: wgsld-check
  name: wgsld check
  description: Checks the changed shaders, and the shaders and pipelines that they are part of.
  entry: wgsld check --
  language: system
  files: (?i)\.(w[ge]sl|[cm]?[jt]s|[jt]sx|html?|vue|svelte|cpp|cc|cxx|mm|h|hpp|hh|inl|py|rs)$
  require_serial: true

- id: wgsld-format
  name: wgsld format
  description: Formats the changed shaders.
  entry: wgsld format --
  language: system
  files: (?i)\.w[ge]sl$
  require_serial: true

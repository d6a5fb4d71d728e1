// Which files matter to wgsld, by their paths. analysis/files/language.cpp has the same list.

export const shaderFile = /\.w[ge]sl$/i;

export const hostFile = /\.([cm]?[jt]s|[jt]sx|html?|vue|svelte|cpp|cc|cxx|mm|h|hpp|hh|inl|py|rs)$/i;

export const settingsFile =
  /(^|[/\\])((wgsld|wesl|Cargo|pyproject)\.toml|Cargo\.lock|(package|[jt]sconfig[^/\\]*)\.json|\.gitignore)$/;

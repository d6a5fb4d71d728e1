wgsld_library(settings QUICK_TO_BUILD
  SOURCES glob.cpp ignore_file.cpp manifests.cpp settings.cpp settings_file.cpp toml.cpp
  DEPENDS imports protocol)
target_link_libraries(wgsld_settings PRIVATE toml)

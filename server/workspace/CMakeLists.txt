wgsld_library(workspace QUICK_TO_BUILD
  SOURCES cargo.cpp catalog_builder.cpp configuration_problems.cpp folder_walk.cpp packages.cpp places.cpp positions.cpp
          settings_edits.cpp setup.cpp settings_store.cpp user_index.cpp workspace.cpp
  DEPENDS project settings)

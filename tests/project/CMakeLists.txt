wgsld_test(project
  SOURCES actions_across_files_test.cpp code_actions_test.cpp coverage_test.cpp engines_test.cpp fixture.cpp
          flags_test.cpp descriptors_test.cpp descriptor_editing_test.cpp host_features_test.cpp
          host_pipelines_test.cpp host_shaders_test.cpp host_texts_test.cpp imports_test.cpp layout_test.cpp
          linkers_test.cpp moves_test.cpp template_formatting_test.cpp unimported_test.cpp
          references_test.cpp rename_across_files_test.cpp rename_test.cpp rereading_test.cpp
          rust_editing_test.cpp rust_materials_test.cpp rust_pipelines_test.cpp rust_texts_test.cpp
          sweep_test.cpp templates_test.cpp typing_test.cpp
  DEPENDS marked_files workspace)

wgsld_test(project
  SOURCES fixture.cpp host_features_test.cpp host_pipelines_test.cpp host_shaders_test.cpp
          imports_test.cpp
  DEPENDS project marked_text)

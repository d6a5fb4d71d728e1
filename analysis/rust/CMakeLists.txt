wgsld_library(rust QUICK_TO_BUILD
  SOURCES calls.cpp control.cpp descriptors.cpp expressions.cpp fields.cpp file.cpp
          layout_entries.cpp layouts.cpp library.cpp materials.cpp modules.cpp name_uses.cpp
          names.cpp padding.cpp passes.cpp pipelines.cpp render_state.cpp search.cpp structs.cpp
          texts.cpp variables.cpp wgpu.cpp
  DEPENDS host)

wgsld_library(wasm SOURCES js_file_system.cpp js_machine.cpp js_server.cpp DEPENDS commands lsp)

# Makes wgsld.wasm, and wgsld.js to load it. That has no code for Node or for browsers: server/npm
# gives it the compiled module, the disk and the streams.
add_executable(wgsld bindings.cpp)
target_link_libraries(wgsld PRIVATE wgsld_wasm embind)
target_link_options(wgsld PRIVATE
  # Binaryen's passes would take a minute, to gain a tenth in speed and nothing in gzipped size.
  -O1
  -Wno-version-check # The nearest Binaryen that conda-forge pairs with this Emscripten is older.
  --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sDYNAMIC_EXECUTION=0 # A page's security policy may forbid `eval`.
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=48MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=16MB)

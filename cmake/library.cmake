# The libraries of the project, and the layers that they form.

include(${CMAKE_CURRENT_LIST_DIR}/library_folder.cmake)

# The native packages are built seldom, and so are optimised fully.
if(WGSLD_SANITIZE AND NOT WGSLD_FUZZ)
  set(WGSLD_LIGHT_OPTIMISATION -O0)
elseif(EMSCRIPTEN)
  set(WGSLD_LIGHT_OPTIMISATION -Os) # Users download it, so its size counts too.
elseif(NOT CMAKE_CROSSCOMPILING)
  set(WGSLD_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1>)
endif()

# wgsld_library(NAME [QUICK_TO_BUILD] SOURCES file... DEPENDS name...) makes the static library
# wgsld_NAME.
#
# QUICK_TO_BUILD is for a library in which little of a keystroke's time is spent. It is optimised
# lightly, which halves its compile time.
#
# Its files may include only the project headers of its own folder, and of the libraries that it
# depends on, directly or not. Those must have been made before it, so layers cannot form a cycle.
function(wgsld_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg QUICK_TO_BUILD "" "SOURCES;DEPENDS")
  list(TRANSFORM arg_DEPENDS PREPEND wgsld_)
  add_library(wgsld_${name} STATIC ${arg_SOURCES})
  target_include_directories(wgsld_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(wgsld_${name} PUBLIC ${arg_DEPENDS} llvm_support)
  # One batch parses the headers of libraries, and makes their templates' code, only once.
  set_target_properties(wgsld_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(arg_QUICK_TO_BUILD)
    target_compile_options(wgsld_${name} PRIVATE ${WGSLD_LIGHT_OPTIMISATION})
  endif()

  wgsld_record_visible_folders(wgsld_${name} ${arg_DEPENDS})
  wgsld_add_layer_check(wgsld_${name} ${arg_SOURCES})
endfunction()

# wgsld_record_visible_folders(LIBRARY DEPENDENCY...) sets the property WGSLD_VISIBLE_FOLDERS.
function(wgsld_record_visible_folders library)
  file(RELATIVE_PATH folders ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(dependency IN LISTS ARGN)
    if(NOT TARGET ${dependency})
      message(FATAL_ERROR "${library} depends on ${dependency}, which must be made before it")
    endif()
    get_target_property(inherited ${dependency} WGSLD_VISIBLE_FOLDERS)
    list(APPEND folders ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set_target_properties(${library} PROPERTIES WGSLD_VISIBLE_FOLDERS "${folders}")
endfunction()

# wgsld_list_files(RESULT SOURCE...) gives the current folder's headers, and those of the sources
# that are not generated.
function(wgsld_list_files result)
  set(files "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(EXISTS ${source})
      list(APPEND files ${source})
    endif()
  endforeach()
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h *.def *.inc)
  foreach(header IN LISTS headers)
    wgsld_library_folder(folder ${header})
    if(folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
      list(APPEND files ${header})
    endif()
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# wgsld_add_layer_check(LIBRARY SOURCE...) checks the library's includes whenever a file changes.
function(wgsld_add_layer_check library)
  wgsld_list_files(files ${ARGN})
  get_target_property(visible_folders ${library} WGSLD_VISIBLE_FOLDERS)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_layers.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${library}_layers.stamp)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIBRARY=${library}
            "-DVISIBLE_FOLDERS=${visible_folders}" "-DFILES=${files}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${library}"
    VERBATIM)
  # As a step of the library itself, the check would hold its compilation back until all of its
  # dependencies were linked.
  add_custom_target(${library}_layers DEPENDS ${stamp})
  add_dependencies(${library} ${library}_layers)
endfunction()

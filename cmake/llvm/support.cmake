# The target llvm_support: the system's LLVM Support, or else the part of it that wgsld uses, built
# from source without LLVM's own build system.

wgsld_find_package(LLVM 19.1)
if(LLVM_FOUND)
  wgsld_headers(llvm_support ${LLVM_INCLUDE_DIRS})
  target_link_libraries(llvm_support INTERFACE LLVMSupport)
  wgsld_system_notice("LLVM Support" llvm-19-dev)
  return()
endif()

wgsld_download(monorepo ${debian}/l/llvm-toolchain-19/llvm-toolchain-19_19.1.7.orig.tar.xz
               ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce
               llvm-toolchain-19_19.1.7/llvm/LICENSE.TXT
               llvm-toolchain-19_19.1.7/llvm/include
               llvm-toolchain-19_19.1.7/llvm/lib/Support)
set(llvm ${monorepo}/llvm)
set(llvm_configuration ${PROJECT_BINARY_DIR}/llvm_configuration)
wgsld_notice("LLVM Support" ${llvm}/LICENSE.TXT)

# Fills in LLVM's templates with what its build system would find out.
function(wgsld_configure_llvm)
  set(LLVM_VERSION_MAJOR 19)
  set(LLVM_VERSION_MINOR 1)
  set(LLVM_VERSION_PATCH 7)
  set(PACKAGE_VERSION 19.1.7)
  set(features LLVM_HAS_ATOMICS LLVM_UNREACHABLE_OPTIMIZE HAVE_ERRNO_H HAVE_FCNTL_H HAVE_SIGNAL_H
               HAVE_SYS_STAT_H HAVE_SYS_TYPES_H)
  if(NOT EMSCRIPTEN)
    list(APPEND features LLVM_ENABLE_THREADS)
  endif()
  if(WIN32)
    list(APPEND features HAVE_DECL_STRERROR_S HAVE_LIBPSAPI HAVE__CHSIZE_S)
  else()
    list(APPEND features LLVM_ON_UNIX HAVE_DLADDR HAVE_DLFCN_H HAVE_DLOPEN HAVE_FUTIMENS
         HAVE_GETPAGESIZE HAVE_GETRLIMIT HAVE_GETRUSAGE HAVE_ISATTY HAVE_PREAD HAVE_PTHREAD_H
         HAVE_SETRLIMIT HAVE_STRERROR_R HAVE_SYSCONF HAVE_SYSEXITS_H HAVE_SYS_IOCTL_H
         HAVE_SYS_MMAN_H HAVE_SYS_PARAM_H HAVE_SYS_RESOURCE_H HAVE_SYS_TIME_H HAVE_TERMIOS_H
         HAVE_UNISTD_H)
    if(APPLE)
      list(APPEND features HAVE_DECL_ARC4RANDOM HAVE_STRUCT_STAT_ST_MTIMESPEC_TV_NSEC)
    else()
      list(APPEND features HAVE_STRUCT_STAT_ST_MTIM_TV_NSEC)
    endif()
  endif()

  foreach(feature IN LISTS features)
    set(${feature} 1)
  endforeach()
  foreach(header abi-breaking.h config.h llvm-config.h)
    configure_file(${llvm}/include/llvm/Config/${header}.cmake
                   ${llvm_configuration}/llvm/Config/${header})
  endforeach()
endfunction()
wgsld_configure_llvm()

# They are compiled as one file. So raw_ostream comes before the macros of Windows, and MD5, whose
# macros have one letter, comes last.
set(parts raw_ostream APFloat APInt ConvertUTF ConvertUTFWrapper Errno Error ErrorHandling
          FormatVariadic GlobPattern IntEqClasses JSON MemAlloc MemoryBuffer NativeFormatting Path
          Process Program SmallPtrSet SmallVector StringExtras StringMap StringRef StringSaver
          Threading Twine Unicode xxhash MD5)
list(TRANSFORM parts REPLACE ".+" "${llvm}/lib/Support/\\0.cpp")
add_library(llvm_support STATIC ${CMAKE_CURRENT_LIST_DIR}/omitted.cpp ${parts})
target_include_directories(llvm_support SYSTEM PUBLIC ${llvm}/include ${llvm_configuration})
target_compile_definitions(llvm_support PUBLIC LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1)
set_target_properties(llvm_support PROPERTIES UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 17)
wgsld_foreign_code(llvm_support)
if(WIN32)
  target_link_libraries(llvm_support PUBLIC advapi32 ntdll ole32 psapi shell32 uuid ws2_32)
endif()
if(NOT EMSCRIPTEN)
  target_link_libraries(llvm_support PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endif()

# The target tree_sitter: its runtime, and the grammars of TypeScript, TSX, HTML and Rust.

wgsld_download(runtime ${crates}/tree-sitter/tree-sitter-0.27.3.crate
               8221f172d73e6d0f86fda99359d832340b3d96fa9e7a16893dd3dba485621efc)
wgsld_download(typescript ${npm}/tree-sitter-typescript/-/tree-sitter-typescript-0.23.2.tgz
               0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1 *.c *.h */LICENSE)
wgsld_download(html ${npm}/tree-sitter-html/-/tree-sitter-html-0.23.2.tgz
               6b024fc38fce2b4807d0ac35023487da682a15cd986ba2ee9d6c25feff9392ed *.c *.h */LICENSE)
wgsld_download(rust ${npm}/tree-sitter-rust/-/tree-sitter-rust-0.24.0.tgz
               4248da0b9ea40fec13ef010822e7b92a9d1ebdf74f6f2733539b1dbbb086c5bb *.c *.h */LICENSE)
wgsld_notice(tree-sitter ${runtime}/LICENSE)
wgsld_notice("Unicode's ICU and data, in tree-sitter and unicode-xid" ${runtime}/src/unicode/LICENSE)
wgsld_notice(tree-sitter-typescript ${typescript}/LICENSE)
wgsld_notice(tree-sitter-html ${html}/LICENSE)
wgsld_notice(tree-sitter-rust ${rust}/LICENSE)

add_library(tree_sitter STATIC ${runtime}/src/lib.c)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES
  INCLUDE_DIRECTORIES ${runtime}/src
  COMPILE_DEFINITIONS "_POSIX_C_SOURCE=200112L;_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
foreach(grammar ${typescript}/typescript/src ${typescript}/tsx/src ${html}/src ${rust}/src)
  target_sources(tree_sitter PRIVATE ${grammar}/parser.c ${grammar}/scanner.c)
  set_source_files_properties(${grammar}/parser.c ${grammar}/scanner.c
                              PROPERTIES INCLUDE_DIRECTORIES ${grammar})
endforeach()
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
target_compile_options(tree_sitter PRIVATE -fno-sanitize=all)
# The grammars use the same private names.
set_target_properties(tree_sitter PROPERTIES UNITY_BUILD OFF)
wgsld_foreign_code(tree_sitter)

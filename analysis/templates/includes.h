#pragma once

#include "analysis/files/sources.h"
#include "analysis/imports/dialect.h"

namespace wgsld::templates {

/// The file that an include means, or several that it may mean equally well, or none.
///
/// Tools differ in where they look, so all the usual places are tried: beside the includer, in the
/// settings' include folders, in the folders above and their `node_modules`, and last anywhere in
/// the project, the nearest first.
std::vector<FileId> findIncluded(llvm::StringRef name, FileId includer, Sources &sources,
                                 const imports::Setup &setup);

/// Whether an include, read beside its includer, names that file itself.
bool namesIncluder(llvm::StringRef name, FileId includer, Sources &sources);

/// How the names of the files that a text may include end, in lower case.
std::vector<std::string> includedFileEndings(llvm::StringRef text);

} // namespace wgsld::templates

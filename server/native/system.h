// What differs between Windows and the other systems, where LLVM does not cover it.

#pragma once

#include "analysis/files/file_system.h"

#include "llvm/Support/FileSystem.h"

namespace wgsld::os {

/// Makes standard input and output carry bytes as they are, and a terminal show colours.
void prepareStandardStreams();

/// Has glibc's allocator keep some megabytes that are freed, since getting them from the system
/// again takes nearly a tenth of a cold check. With another C library it does nothing.
void keepFreedMemory();

/// A client that closes the log, or dies, must not kill the server in the middle of a write.
void surviveBrokenPipes();

/// As `Machine::completePath` has it.
std::string completePath(llvm::StringRef written);

llvm::ErrorOr<std::vector<FolderEntry>> listFolder(llvm::StringRef folder);

/// Gives an open file the owners and permissions of another. False if that is not allowed.
bool copyAccess(const llvm::Twine &original, const llvm::Twine &copy, int copyDescriptor);

/// In one step, even if a file has the new name already.
std::error_code rename(const llvm::Twine &from, const llvm::Twine &to);

} // namespace wgsld::os

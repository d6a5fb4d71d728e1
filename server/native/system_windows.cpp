#include "server/native/system.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Windows/WindowsSupport.h"
#include "llvm/Support/WindowsError.h"

namespace wgsld::os {
namespace {

/// In UTF-16 with a final null, and with the prefix that a long path needs.
using WidePath = llvm::SmallVector<wchar_t, MAX_PATH>;

FolderEntry entryOf(const WIN32_FIND_DATAW &found) {
  FolderEntry entry;
  llvm::convertWideToUTF8(found.cFileName, entry.name);
  // Symbolic links and junctions stand for other names. A file in cloud storage does not.
  entry.isLink = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                 IsReparseTagNameSurrogate(found.dwReserved0);
  bool isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  if (!entry.isLink)
    entry.kind = isFolder ? FileKind::Folder : FileKind::File;
  return entry;
}

} // namespace

void prepareStandardStreams() {
  // A stream that cannot be switched is not open, and its first use will say so.
  std::ignore = llvm::sys::ChangeStdinToBinary();
  std::ignore = llvm::sys::ChangeStdoutToBinary();

  // With escape codes, `--color always` works in a pipe too. LLVM enables them only for output.
  llvm::sys::Process::UseANSIEscapeCodes(true);
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(errors, &mode))
    SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void keepFreedMemory() {}

void surviveBrokenPipes() {}

std::string completePath(llvm::StringRef written) {
  // Only Windows knows the current folder of each drive, which `d:shaders` needs.
  std::wstring wide;
  llvm::ConvertUTF8toWide(written, wide);
  std::wstring full(GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(wide.c_str(), full.size(), full.data(), nullptr));
  std::string narrow;
  llvm::convertWideToUTF8(full, narrow);

  // Rust's tools give paths with the prefix of long paths.
  std::string portable = llvm::sys::path::convert_to_slash(narrow);
  llvm::StringRef path = portable;
  if (path.consume_front("//?/UNC/"))
    return "//" + path.str();
  path.consume_front("//?/");
  return path.str();
}

llvm::ErrorOr<std::vector<FolderEntry>> listFolder(llvm::StringRef folder) {
  WidePath pattern;
  if (std::error_code error = llvm::sys::windows::widenPath(folder.rtrim('/') + "/*", pattern))
    return error;
  WIN32_FIND_DATAW found;
  HANDLE search = FindFirstFileExW(pattern.data(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                   nullptr, FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE)
    return llvm::mapLastWindowsError();
  auto close = llvm::make_scope_exit([&] { FindClose(search); });

  std::vector<FolderEntry> entries;
  do {
    FolderEntry entry = entryOf(found);
    if (!entry.name.empty() && entry.name != "." && entry.name != "..")
      entries.push_back(std::move(entry));
  } while (FindNextFileW(search, &found));
  if (GetLastError() != ERROR_NO_MORE_FILES)
    return llvm::mapLastWindowsError();
  return entries;
}

bool copyAccess(const llvm::Twine &original, const llvm::Twine &copy, int /*copyDescriptor*/) {
  constexpr SECURITY_INFORMATION parts =
      OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
  WidePath from;
  WidePath to;
  if (llvm::sys::windows::widenPath(original, from) || llvm::sys::windows::widenPath(copy, to))
    return false;
  DWORD size = 0;
  GetFileSecurityW(from.data(), parts, nullptr, 0, &size);
  std::vector<char> access(size);
  return GetFileSecurityW(from.data(), parts, access.data(), size, &size) &&
         SetFileSecurityW(to.data(), parts, access.data());
}

/// LLVM's may first move the old file out of the way.
std::error_code rename(const llvm::Twine &from, const llvm::Twine &to) {
  WidePath wideFrom;
  WidePath wideTo;
  if (std::error_code error = llvm::sys::windows::widenPath(from, wideFrom))
    return error;
  if (std::error_code error = llvm::sys::windows::widenPath(to, wideTo))
    return error;
  if (!MoveFileExW(wideFrom.data(), wideTo.data(), MOVEFILE_REPLACE_EXISTING))
    return llvm::mapLastWindowsError();
  return {};
}

} // namespace wgsld::os

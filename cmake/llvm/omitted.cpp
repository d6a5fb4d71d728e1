// What the chosen part of LLVM Support refers to in the rest. Defining these here keeps out its
// signal handlers and its options, and the twenty files that they need. wgsld installs no such
// handlers, so there is nothing for them to do.

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

namespace llvm {

void sys::RunInterruptHandlers() {}

raw_ostream &dbgs() { return errs(); }

#ifndef NDEBUG
// With assertions, LLVM asks whether its option -debug is set.
bool DebugFlag = false;
bool isCurrentDebugType(const char *) { return false; }
#endif

#ifdef _WIN32
void sys::CallOneShotPipeSignalHandler() {}
CrashRecoveryContext *CrashRecoveryContext::GetCurrent() { return nullptr; }

// Only code that wgsld never calls needs these, but the linker for Windows looks for them anyway.
bool sys::RemoveFileOnSignal(StringRef, std::string *) { std::abort(); }
void sys::DontRemoveFileOnSignal(StringRef) { std::abort(); }
void CrashRecoveryContext::HandleExit(int) { std::abort(); }
void cl::TokenizeWindowsCommandLineFull(StringRef, StringSaver &, SmallVectorImpl<const char *> &,
                                        bool) {
  std::abort();
}
#endif

} // namespace llvm
